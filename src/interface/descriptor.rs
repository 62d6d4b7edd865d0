//! Shader parameters, as trees whose leaves are descriptors and the members of blocks.

use super::{Interface, Layouts};
use crate::check::Checker;
use crate::library::BuiltinType;
use crate::options::dialect::{InterfaceRules, LayoutRule};
use crate::options::{MatrixOrder, Slot};
use crate::source::Span;
use crate::types::{Decl, Ty, TyKind};
use spirv::{ImageFormat, StorageClass};
use std::rc::Rc;

/// A variable that the host sets.
pub(crate) struct Parameter<'a> {
    pub decl: &'a Decl<'a>,
    pub ty: Ty<'a>,
    pub source: Source,
    /// The block that gathers loose variables, and this one's position in it.
    pub member: Option<(DescriptorId, u32)>,
}

/// Where the parts of a value come from. It has the shape of the value's type.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// Bytes of the enclosing block, and nothing else.
    Data,
    Resource(DescriptorId),
    /// A struct that holds resources. Each field has its position in the struct's bytes, if it takes any.
    Fields(Rc<[(Source, Option<u32>)]>),
    /// An array whose elements share descriptors, each of which is an array.
    Array(Rc<Source>),
    /// An array whose elements have descriptors of their own.
    Elements(Rc<[Source]>),
    /// A constant buffer or a parameter block, with the block that holds its bytes.
    Group(Option<DescriptorId>, Rc<Source>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DescriptorId(pub(super) usize);

/// One variable of the module: a resource, a block, or an array of either.
#[derive(Clone)]
pub(crate) struct Descriptor<'a> {
    /// With the path from the parameter, as in `material.albedo`.
    pub name: String,
    pub kind: DescriptorKind<'a>,
    pub count: Count<'a>,
    /// Absent for push constants and shader records.
    pub slot: Option<Slot>,
    pub counter: Option<DescriptorId>,
    /// What the declaration asks for in place of the format that the texel type implies.
    pub format: Option<ImageFormat>,
    /// What the declaration says of a buffer whose elements are matrices.
    pub matrix_order: Option<MatrixOrder>,
    pub attachment: Option<u32>,
    /// `[[vk::combinedImageSampler]]`: a texture and a sampler at one binding are one descriptor.
    pub is_combined: bool,
    /// The parameter or field that it stands for.
    pub decl: Option<&'a Decl<'a>>,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) enum DescriptorKind<'a> {
    /// A texture, a sampler, a structured or byte-address buffer, or an acceleration structure.
    Resource(Ty<'a>),
    Block(Block<'a>),
    Counter,
}

/// How many elements a descriptor has. Arrays of several dimensions are one array, the last index fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count<'a> {
    One,
    Fixed(u32),
    /// An expression over specialization constants.
    Specialized(Ty<'a>),
    Unbounded,
}

/// The bytes of a constant buffer or of one of its kin.
#[derive(Clone)]
pub(crate) struct Block<'a> {
    pub type_name: String,
    pub class: BlockClass,
    pub rule: LayoutRule,
    pub members: Vec<BlockMember<'a>>,
    /// The contents are no struct, and are the only member.
    pub is_wrapper: bool,
    pub size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockClass {
    Uniform,
    /// A `tbuffer`.
    Storage,
    /// A `GLSLShaderStorageBuffer`.
    WritableStorage,
    PushConstant,
    ShaderRecord,
}

#[derive(Clone, Copy)]
pub(crate) struct BlockMember<'a> {
    pub name: &'a str,
    pub ty: Ty<'a>,
    pub decl: Option<&'a Decl<'a>>,
    pub order: MatrixOrder,
    pub offset: u32,
    pub size: u32,
}

pub(crate) struct Specialization<'a> {
    pub decl: &'a Decl<'a>,
    pub ty: Ty<'a>,
    pub id: u32,
}

/// The bindings of the arrays behind `ResourceDescriptorHeap` and descriptor handles, where they are used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heaps {
    pub resources: Option<Slot>,
    pub samplers: Option<Slot>,
    pub combined: Option<Slot>,
    pub counters: Option<Slot>,
}

impl Source {
    pub fn for_each_descriptor(&self, visit: &mut impl FnMut(DescriptorId)) {
        match self {
            Source::Data => {}
            Source::Resource(id) => visit(*id),
            Source::Fields(fields) => fields.iter().for_each(|(field, _)| field.for_each_descriptor(visit)),
            Source::Elements(elements) => elements.iter().for_each(|element| element.for_each_descriptor(visit)),
            Source::Array(inner) => inner.for_each_descriptor(visit),
            Source::Group(block, inner) => {
                block.iter().copied().for_each(&mut *visit);
                inner.for_each_descriptor(visit);
            }
        }
    }
}

impl BlockClass {
    pub fn of(group: BuiltinType) -> Self {
        match group {
            BuiltinType::TextureBuffer => BlockClass::Storage,
            BuiltinType::StorageBlock => BlockClass::WritableStorage,
            _ => BlockClass::Uniform,
        }
    }

    pub fn storage(self) -> StorageClass {
        match self {
            BlockClass::Uniform => StorageClass::Uniform,
            BlockClass::Storage | BlockClass::WritableStorage => StorageClass::StorageBuffer,
            BlockClass::PushConstant => StorageClass::PushConstant,
            BlockClass::ShaderRecord => StorageClass::ShaderRecordBufferKHR,
        }
    }

    pub fn rule(self, rules: InterfaceRules) -> LayoutRule {
        match self {
            BlockClass::Uniform => rules.uniform_layout,
            BlockClass::Storage if rules.uniform_layout == LayoutRule::DirectX => LayoutRule::DirectX,
            BlockClass::Storage | BlockClass::WritableStorage => rules.storage_layout,
            BlockClass::PushConstant => rules.push_constant_layout,
            BlockClass::ShaderRecord => rules.shader_record_layout,
        }
    }
}

impl<'a> Block<'a> {
    /// The block of a constant buffer of `contents`.
    pub fn around(
        checker: &mut Checker<'a>,
        layouts: &mut Layouts<'a>,
        contents: Ty<'a>,
        class: BlockClass,
        rule: LayoutRule,
        order: Option<MatrixOrder>,
    ) -> Self {
        let order = order.unwrap_or(layouts.default_order());
        let size = layouts.extent(checker, contents, rule, order).size as u32;
        let is_wrapper = !matches!(contents.kind(), TyKind::Struct(_)) || contents.builtin().is_some();
        let members = if is_wrapper {
            vec![BlockMember { name: "", ty: contents, decl: None, order, offset: 0, size }]
        } else {
            layouts.of_struct(checker, contents, rule).members.clone()
        };
        Block { type_name: contents.to_string(), class, rule, members, is_wrapper, size }
    }
}

impl<'a> Descriptor<'a> {
    pub fn new(name: String, kind: DescriptorKind<'a>, count: Count<'a>, span: Span) -> Self {
        let (slot, counter, format, attachment, decl) = (None, None, None, None, None);
        Descriptor {
            name,
            kind,
            count,
            slot,
            counter,
            format,
            matrix_order: None,
            attachment,
            is_combined: false,
            decl,
            span,
        }
    }

    pub fn has_modifier(&self, word: &str) -> bool {
        self.decl.is_some_and(|decl| decl.modifiers().has(word))
    }

    pub(super) fn takes_binding(&self) -> bool {
        !matches!(
            &self.kind,
            DescriptorKind::Block(Block { class: BlockClass::PushConstant | BlockClass::ShaderRecord, .. })
        )
    }
}

impl<'a> Interface<'a> {
    pub fn descriptor(&self, id: DescriptorId) -> &Descriptor<'a> {
        &self.descriptors[id.0]
    }

    pub fn descriptor_ids(&self) -> impl Iterator<Item = DescriptorId> + use<> {
        (0..self.descriptors.len()).map(DescriptorId)
    }

    pub fn parameter(&self, decl: &'a Decl<'a>) -> Option<&Parameter<'a>> {
        self.parameter_positions.get(decl).map(|&position| &self.parameters[position])
    }

    pub(super) fn add(&mut self, descriptor: Descriptor<'a>) -> DescriptorId {
        self.descriptors.push(descriptor);
        DescriptorId(self.descriptors.len() - 1)
    }
}
