//! Builds the reflection from the interface that the module was made from.

use super::usage::{decorated, globals_of, requirements};
use super::{
    Attribute, Binding, Block, Conformance, DescriptorType, EntryPoint, Member, Reflection, Scalar,
    SpecializationConstant, StageVariable, Struct, Type, Value, codes, linkage,
};
use crate::check::{Checker, Expr, ExprKind};
use crate::diagnostics::Diagnostic;
use crate::interface::{
    self, BlockClass, BlockMember, Count, Descriptor, DescriptorKind, EntryInterface, Flow, Interface, Layouts,
    Placement, Varying, WorkgroupExtent,
};
use crate::ir::{Global, Module};
use crate::library::{Access, BuiltinType, TextureKind};
use crate::options::dialect::LayoutRule;
use crate::options::{MatrixOrder, Options, Slot};
use crate::syntax::ast;
use crate::types::{self, Decl, ScalarClass, Shape, Ty, TyKind};
use rustc_hash::FxHashMap;
use spirv::{Decoration, StorageClass};

pub(crate) fn describe<'a>(
    checker: &mut Checker<'a>,
    interface: &Interface<'a>,
    module: &Module,
    words: &[u32],
    options: &Options,
) -> Reflection {
    let (capabilities, extensions) = requirements(words);
    let mut describer = Describer {
        checker,
        interface,
        module,
        layouts: Layouts::new(options.matrix_order),
        struct_indices: FxHashMap::default(),
        used: module.entry_points.iter().map(|entry| (entry.name.as_str(), globals_of(module, entry))).collect(),
        reflection: Reflection { capabilities, extensions, ..Reflection::default() },
    };
    describer.add_entry_points();
    interface.descriptors.iter().for_each(|descriptor| describer.add_descriptor(descriptor));
    describer.add_heaps();
    describer.add_specializations();
    describer.add_conformances();
    describer.reflection.bindings.sort_by_key(|binding| (binding.set, binding.binding));
    describer.reflection
}

/// The faults between a vertex and a fragment shader that are alone in a module.
pub(crate) fn linkage_errors(reflection: &Reflection, interface: &Interface<'_>) -> Vec<Diagnostic> {
    let Some(pair) = linkage::neighbours(reflection.entry_points.iter()) else { return Vec::new() };
    let fragment = interface.entry_points.iter().filter(|entry| entry.stage == pair[1].stage);
    let inputs: Vec<_> =
        fragment.flat_map(|entry| &entry.varyings).filter(|varying| varying.flow == Flow::Input).collect();
    let error = |(index, text): (usize, String)| Diagnostic::new(codes::STAGE_MISMATCH, inputs[index].span, text);
    linkage::mismatches(pair).into_iter().map(error).collect()
}

struct Describer<'d, 'a> {
    checker: &'d mut Checker<'a>,
    interface: &'d Interface<'a>,
    module: &'d Module,
    layouts: Layouts<'a>,
    struct_indices: FxHashMap<(Ty<'a>, LayoutRule), usize>,
    /// The name and the variables of each entry point.
    used: Vec<(&'d str, Vec<&'d Global>)>,
    reflection: Reflection,
}

impl<'a> Describer<'_, 'a> {
    fn add_entry_points(&mut self) {
        for (index, entry) in self.interface.entry_points.iter().enumerate() {
            let [inputs, outputs] = [Flow::Input, Flow::Output].map(|flow| {
                let varyings = entry.varyings.iter().filter(|varying| varying.flow == flow);
                varyings.map(|varying| self.stage_variable(index, varying)).collect()
            });
            let function = entry.main.function.decl;
            let (workgroup_size, attributes) = (self.workgroup_size(entry), self.attributes(Some(function)));
            let (name, stage) = (entry.name.clone(), entry.stage);
            self.reflection.entry_points.push(EntryPoint { name, stage, workgroup_size, inputs, outputs, attributes });
        }
    }

    fn workgroup_size(&mut self, entry: &EntryInterface<'a>) -> Option<[u32; 3]> {
        Some(entry.workgroup_size?.map(|extent| match extent {
            WorkgroupExtent::Fixed(length) => length,
            WorkgroupExtent::Specialized(constant) => match self.default_of(constant.decl) {
                Some(Value::Integer(length)) => length as u32,
                _ => 1,
            },
        }))
    }

    fn stage_variable(&mut self, entry: usize, varying: &Varying<'a>) -> StageVariable {
        let (location, component) = match varying.placement {
            Placement::Location { location, component, .. } => (Some(location), component),
            _ => (None, 0),
        };
        let built_in = varying.system_value().map(|value| value.built_in);
        let storage = if varying.flow == Flow::Input { StorageClass::Input } else { StorageClass::Output };
        let is_this = |global: &&Global| {
            self.module.types.as_pointer(global.ty).is_some_and(|(_, class)| class == storage)
                && global.built_in() == built_in
                && decorated(self.module, global, Decoration::Location) == location
                && decorated(self.module, global, Decoration::Component).unwrap_or(0) == component
        };
        StageVariable {
            name: varying.name.clone(),
            semantic: Some(varying.semantic.clone()).filter(|semantic| !semantic.is_empty()),
            location,
            component,
            has_explicit_location: varying.decl.attribute("vk_location").is_some(),
            built_in: built_in.map(|built_in| format!("{built_in:?}")),
            is_used: self.used.get(entry).is_some_and(|(_, globals)| globals.iter().any(is_this)),
            ty: self.ty(varying.ty, LayoutRule::Scalar, MatrixOrder::Row),
        }
    }

    fn users(&self, is_sought: impl Fn(&Global) -> bool) -> Vec<String> {
        let users = self.used.iter().filter(|(_, globals)| globals.iter().any(|global| is_sought(global)));
        users.map(|&(name, _)| name.to_owned()).collect()
    }

    fn slot_of(&self, global: &Global) -> Option<Slot> {
        let [set, binding] =
            [Decoration::DescriptorSet, Decoration::Binding].map(|kind| decorated(self.module, global, kind));
        Some(Slot { set: set?, binding: binding? })
    }

    fn add_descriptor(&mut self, descriptor: &Descriptor<'a>) {
        let used_by = self.users(|global| {
            let is_named = global.name.is_none_or(|name| self.module.text(name) == descriptor.name);
            is_named && global.span == descriptor.span && self.slot_of(global) == descriptor.slot
        });
        let name = descriptor.name.clone();
        let (descriptor_type, is_writable, source_type, contents) = match &descriptor.kind {
            &DescriptorKind::Resource(ty) => {
                let (descriptor_type, is_writable) = resource_type(ty, descriptor.is_combined);
                (descriptor_type, is_writable, ty.to_string(), self.resource_contents(ty))
            }
            DescriptorKind::Counter => {
                (DescriptorType::StorageBuffer, true, "int".to_owned(), Some(Type::Scalar { scalar: Scalar::Int32 }))
            }
            DescriptorKind::Block(block) => {
                let contents = match &block.members[..] {
                    [only] if block.is_wrapper => self.ty(only.ty, block.rule, only.order),
                    members => self.add_struct(source_name(&block.type_name), block.size, members, block.rule),
                };
                let descriptor_type = match block.class {
                    BlockClass::Uniform => DescriptorType::UniformBuffer,
                    BlockClass::Storage | BlockClass::WritableStorage => DescriptorType::StorageBuffer,
                    BlockClass::PushConstant => {
                        return self.reflection.push_constants.push(Block { name, contents, used_by });
                    }
                    BlockClass::ShaderRecord => {
                        return self.reflection.shader_records.push(Block { name, contents, used_by });
                    }
                };
                (descriptor_type, false, contents.describe(&self.reflection.structs), Some(contents))
            }
        };
        let Some(Slot { set, binding }) = descriptor.slot else { return };
        let count = match descriptor.count {
            Count::One => Some(1),
            Count::Fixed(count) => Some(count),
            Count::Specialized(_) | Count::Unbounded => None,
        };
        let attributes = self.attributes(descriptor.decl);
        let described = Binding {
            name,
            set,
            binding,
            descriptor_type,
            count,
            source_type,
            is_writable,
            contents,
            used_by,
            attributes,
        };
        self.reflection.bindings.push(described);
    }

    /// A heap has no declaration. It is an unbounded array for each kind of descriptor that the code takes from it.
    fn add_heaps(&mut self) {
        let heaps = self.interface.heaps;
        let slots = [heaps.resources, heaps.samplers, heaps.combined, heaps.counters];
        for global in self.module.globals.values() {
            let Some(slot @ Slot { set, binding }) = self.slot_of(global).filter(|&slot| slots.contains(&Some(slot)))
            else {
                continue;
            };
            let descriptor_type = super::usage::descriptor_type(self.module, global);
            let is_known =
                |known: &Binding| (known.set, known.binding, known.descriptor_type) == (set, binding, descriptor_type);
            let used_by = self.users(|other| {
                self.slot_of(other) == Some(slot)
                    && super::usage::descriptor_type(self.module, other) == descriptor_type
            });
            if !used_by.is_empty() && !self.reflection.bindings.iter().any(is_known) {
                let name = global.name.map_or("heap", |name| self.module.text(name)).to_owned();
                let (source_type, is_writable, attributes) = (String::new(), !global.is_read_only, Vec::new());
                let (count, contents) = (None, None);
                let heap = Binding {
                    name,
                    set,
                    binding,
                    descriptor_type,
                    count,
                    source_type,
                    is_writable,
                    contents,
                    used_by,
                    attributes,
                };
                self.reflection.bindings.push(heap);
            }
        }
    }

    fn add_specializations(&mut self) {
        for constant in &self.interface.specializations {
            if let Type::Scalar { scalar } = self.ty(constant.ty, LayoutRule::Scalar, MatrixOrder::Row) {
                let (name, default) = (constant.decl.name.to_string(), self.default_of(constant.decl));
                self.reflection.specialization_constants.push(SpecializationConstant {
                    name,
                    id: constant.id,
                    scalar,
                    default,
                });
            }
        }
    }

    fn add_conformances(&mut self) {
        let describe = |(interface, ty, id): (Ty<'a>, Ty<'a>, u32)| Conformance {
            ty: ty.to_string(),
            interface: interface.to_string(),
            id,
        };
        self.reflection.conformances = self.checker.numbered_conformances().into_iter().map(describe).collect();
        self.reflection.conformances.sort_by_key(|found| (found.interface.clone(), found.id, found.ty.clone()));
    }

    fn default_of(&mut self, constant: &'a Decl<'a>) -> Option<Value> {
        let ast::DeclKind::Variable(variable) = constant.syntax.kind else { return None };
        value(self.checker.evaluate(constant, variable.initializer?)?)
    }

    fn resource_contents(&mut self, ty: Ty<'a>) -> Option<Type> {
        let (order, storage_rule) = (self.layouts.default_order(), self.interface.rules.storage_layout);
        if let Some((texel, _)) = interface::texture_shape(ty) {
            return Some(self.ty(texel, LayoutRule::Scalar, order));
        }
        let (_, arguments) = ty.builtin().filter(|(builtin, _)| builtin.is_structured_buffer())?;
        Some(self.array(*arguments.first()?, None, interface::named_layout(arguments).unwrap_or(storage_rule), order))
    }

    fn ty(&mut self, ty: Ty<'a>, rule: LayoutRule, order: MatrixOrder) -> Type {
        if let Some((scalar, shape)) = ty.as_numeric() {
            let (scalar, is_row_major) = (scalar_type(scalar), order == MatrixOrder::Row);
            return match shape {
                Shape::Scalar => Type::Scalar { scalar },
                Shape::Vector(count) => Type::Vector { scalar, count },
                Shape::Matrix(rows, columns) => Type::Matrix {
                    scalar,
                    rows,
                    columns,
                    is_row_major,
                    stride: Layouts::matrix_stride(ty, rule, order),
                },
            };
        }
        match (ty.kind(), ty.builtin()) {
            (TyKind::Enum(_, scalar), _) => Type::Scalar { scalar: scalar_type(scalar) },
            (TyKind::Pointer(target, ..), _) | (_, Some((BuiltinType::BufferPointer, &[target, ..]))) => {
                Type::Pointer { target: target.to_string() }
            }
            (TyKind::Array(element, length), _) => self.array(element, length.and_then(Ty::as_int), rule, order),
            (_, Some((builtin, _))) if builtin.is_transparent() => {
                let wrapped = self.checker.fields(ty)[0].ty;
                self.ty(wrapped, rule, order)
            }
            _ if let Some(&index) = self.struct_indices.get(&(ty, rule)) => Type::Struct { index },
            _ => {
                let layout = self.layouts.of_struct(self.checker, ty, rule);
                let added = self.add_struct(&ty.to_string(), layout.extent.size as u32, &layout.members, rule);
                self.struct_indices.insert((ty, rule), self.reflection.structs.len() - 1);
                added
            }
        }
    }

    fn array(&mut self, element: Ty<'a>, length: Option<i64>, rule: LayoutRule, order: MatrixOrder) -> Type {
        let stride = self.layouts.stride(self.checker, element, rule, order);
        Type::Array {
            element: Box::new(self.ty(element, rule, order)),
            length: length.map(|length| length as u32),
            stride,
        }
    }

    fn add_struct(&mut self, name: &str, size: u32, members: &[BlockMember<'a>], rule: LayoutRule) -> Type {
        let member = |&BlockMember { name, ty, decl, order, offset, size }: &BlockMember<'a>| Member {
            name: name.to_owned(),
            offset,
            size,
            ty: self.ty(ty, rule, order),
            attributes: self.attributes(decl),
        };
        let members = members.iter().map(member).collect();
        self.reflection.structs.push(Struct { name: name.to_owned(), size, members });
        Type::Struct { index: self.reflection.structs.len() - 1 }
    }

    fn attributes(&mut self, owner: Option<&'a Decl<'a>>) -> Vec<Attribute> {
        let Some(owner) = owner else { return Vec::new() };
        let describe = |attribute: &'a ast::Attribute<'a>| {
            self.checker.is_user_attribute(attribute.name.name.as_str()).then(|| {
                let arguments =
                    attribute.arguments.iter().filter_map(|argument| value(self.checker.evaluate(owner, argument)?));
                Attribute { name: attribute.name.name.to_string(), arguments: arguments.collect() }
            })
        };
        owner.modifiers().attributes.iter().filter_map(describe).collect()
    }
}

/// DXC's names for blocks look like `type.ConstantBuffer.Frame`.
fn source_name(type_name: &str) -> &str {
    type_name.strip_prefix("type.").and_then(|name| name.rsplit('.').next()).unwrap_or(type_name)
}

/// With whether the shader can write it.
fn resource_type(ty: Ty<'_>, is_combined: bool) -> (DescriptorType, bool) {
    use DescriptorType::*;
    if let Some((_, shape)) = interface::texture_shape(ty) {
        let is_writable = shape.access != Access::Read;
        let descriptor_type = match (shape.kind, is_writable) {
            _ if shape.is_subpass() => InputAttachment,
            (TextureKind::Buffer, false) => UniformTexelBuffer,
            (TextureKind::Buffer, true) => StorageTexelBuffer,
            (_, true) => StorageImage,
            _ if shape.is_combined || is_combined => CombinedImageSampler,
            _ => SampledImage,
        };
        return (descriptor_type, is_writable);
    }
    match ty.builtin().map(|(builtin, _)| builtin) {
        Some(BuiltinType::Sampler) => (if is_combined { CombinedImageSampler } else { Sampler }, false),
        Some(BuiltinType::AccelerationStructure) => (AccelerationStructure, false),
        builtin => {
            (StorageBuffer, !matches!(builtin, Some(BuiltinType::StructuredBuffer | BuiltinType::ByteAddressBuffer)))
        }
    }
}

fn scalar_type(scalar: types::Scalar) -> Scalar {
    use Scalar::*;
    let by_width = match scalar.class() {
        ScalarClass::Bool => return Bool,
        ScalarClass::Signed => [Int8, Int16, Int32, Int64],
        ScalarClass::Unsigned => [Uint8, Uint16, Uint32, Uint64],
        ScalarClass::Float => [Float16, Float16, Float32, Float64],
    };
    by_width[(scalar.bits() / 8).ilog2() as usize]
}

fn value(folded: &Expr<'_>) -> Option<Value> {
    Some(match folded.kind {
        ExprKind::Constant(constant) => match constant.scalar().class() {
            ScalarClass::Bool => Value::Bool(constant.to_bool()),
            ScalarClass::Float => Value::Float(constant.to_float()),
            _ => Value::Integer(constant.to_int() as i64),
        },
        ExprKind::String(text) => Value::String(text.to_owned()),
        ExprKind::Construct(parts) => Value::List(parts.iter().filter_map(|part| value(part)).collect()),
        _ => return None,
    })
}
