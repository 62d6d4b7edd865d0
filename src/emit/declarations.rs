//! Writes types, constants and global variables, with their names and decorations.

use super::{Emitter, Id};
use crate::ir::grammar::Kind;
use crate::ir::{ConstantId, ConstantKind, Decoration, GlobalId, ImageType, Struct, Text, Type, TypeKind, Value};
use crate::options::SpirvVersion;
use smallvec::{SmallVec, smallvec};
use spirv::{Op, StorageClass};

pub(super) type Words = SmallVec<[u32; 8]>;

/// Types.
impl Emitter<'_> {
    #[inline]
    pub(super) fn ty(&mut self, ty: Type) -> Id {
        if self.ids.types[ty] == 0 { self.new_type(ty) } else { self.ids.types[ty] }
    }

    fn new_type(&mut self, ty: Type) -> Id {
        let id = self.new_id();
        self.ids.types[ty] = id;
        self.need_type(ty);
        self.type_depth += 1;
        match self.module.types.as_pointer(ty) {
            Some((pointee, storage @ StorageClass::PhysicalStorageBuffer)) if self.may_recur(pointee) => {
                self.sections.declarations.push(Op::TypeForwardPointer, &[id, storage as u32]);
                self.forward_pointers.push(ty);
            }
            _ => self.define_type(ty, id),
        }
        while let Some(pointer) = self.forward_pointers.pop_if(|_| self.type_depth == 1) {
            self.define_type(pointer, self.ids.types[pointer]);
        }
        self.type_depth -= 1;
        id
    }

    /// Whether a pointer to this type may be needed by the type itself.
    fn may_recur(&self, pointee: Type) -> bool {
        self.module.types.as_struct(pointee).is_some() && self.module.types.holds_physical_pointer(pointee)
    }

    fn define_type(&mut self, ty: Type, id: Id) {
        let module = self.module;
        let (op, operands): (Op, Words) = match module.types[ty] {
            TypeKind::Void => (Op::TypeVoid, smallvec![]),
            TypeKind::Bool => (Op::TypeBool, smallvec![]),
            TypeKind::Int { width, signed } => (Op::TypeInt, smallvec![width.into(), signed.into()]),
            TypeKind::Float { width } => (Op::TypeFloat, smallvec![width.into()]),
            TypeKind::Vector { element, count } => (Op::TypeVector, smallvec![self.ty(element), count]),
            TypeKind::Matrix { column, count } => (Op::TypeMatrix, smallvec![self.ty(column), count]),
            TypeKind::Array { element, length: None, .. } => (Op::TypeRuntimeArray, smallvec![self.ty(element)]),
            TypeKind::Array { element, length: Some(length), .. } => {
                (Op::TypeArray, smallvec![self.ty(element), self.module_value(length)])
            }
            TypeKind::Struct(_) => (
                Op::TypeStruct,
                module.types.as_struct(ty).map_or_else(Words::new, |definition| self.members(definition, ty, id)),
            ),
            TypeKind::Pointer { pointee, storage, .. } => {
                (Op::TypePointer, smallvec![self.storage(storage) as u32, self.ty(pointee)])
            }
            TypeKind::Image(image) => (Op::TypeImage, self.image_operands(image)),
            TypeKind::Sampler => (Op::TypeSampler, smallvec![]),
            TypeKind::SampledImage(image) => (Op::TypeSampledImage, smallvec![self.ty(image)]),
            TypeKind::Heap { element, stride } => {
                let is_literal = module.as_word(stride).is_some();
                let kind =
                    if is_literal { spirv::Decoration::ArrayStride } else { spirv::Decoration::ArrayStrideIdEXT };
                self.decorate(&[id], &Decoration::new(kind, &[stride]));
                (Op::TypeRuntimeArray, smallvec![self.ty(element)])
            }
            TypeKind::Other { opcode, ref operands } => {
                let words = self.module_operands(Kind::Opcode.entry(opcode), smallvec![id], operands);
                return self.sections.declarations.push_any(opcode, &words);
            }
        };
        if let TypeKind::Array { stride: Some(stride), .. } | TypeKind::Pointer { stride: Some(stride), .. } =
            module.types[ty]
        {
            self.sections.annotations.push(Op::Decorate, &[id, spirv::Decoration::ArrayStride as u32, stride.max(1)]);
        }
        self.sections.declarations.push(op, &[&[id], &operands[..]].concat());
    }

    /// Before SPIR-V 1.3, a storage buffer is a `BufferBlock` in `Uniform` storage.
    pub(super) fn storage(&self, storage: StorageClass) -> StorageClass {
        if storage == StorageClass::StorageBuffer && self.version < SpirvVersion::V1_3 {
            StorageClass::Uniform
        } else {
            storage
        }
    }

    fn is_buffer_block(&self, ty: Type) -> bool {
        let types = &self.module.types;
        let holds = |pointer| matches!(types.as_pointer(pointer), Some((pointee, StorageClass::StorageBuffer)) if types.scalar(pointee) == ty);
        self.version < SpirvVersion::V1_3 && self.module.globals.values().any(|global| holds(global.ty))
    }

    fn members(&mut self, definition: &Struct, ty: Type, id: Id) -> Words {
        self.name(id, definition.name);
        let is_open_ended = definition
            .members
            .last()
            .is_some_and(|last| matches!(self.module.types[last.ty], TypeKind::Array { length: None, .. }));
        if is_open_ended && !definition.decorations.iter().any(|decoration| decoration.is(spirv::Decoration::Block)) {
            self.flag(id, spirv::Decoration::Block);
        }
        for decoration in &definition.decorations {
            if decoration.is(spirv::Decoration::Block) && self.is_buffer_block(ty) {
                self.flag(id, spirv::Decoration::BufferBlock);
            } else {
                self.decorate(&[id], decoration);
            }
        }
        for (index, member) in (0..).zip(&definition.members) {
            if let Some(name) = member.name.filter(|_| !self.options.strip) {
                self.sections.names.push_with_string(Op::MemberName, &[id, index], self.module.text(name), &[]);
            }
            member.decorations.iter().for_each(|decoration| self.decorate(&[id, index], decoration));
        }
        definition.members.iter().map(|member| self.ty(member.ty)).collect()
    }

    fn image_operands(&mut self, image: ImageType) -> Words {
        let ImageType { sampled_type, dim, depth, is_arrayed, is_multisampled, is_storage, format } = image;
        let sampled = 1 + u32::from(is_storage);
        smallvec![
            self.ty(sampled_type),
            dim as u32,
            depth.into(),
            is_arrayed.into(),
            is_multisampled.into(),
            sampled,
            format as u32
        ]
    }

    pub(super) fn function_type(&mut self, signature: Vec<Id>) -> Id {
        if let Some(&(_, id)) = self.ids.function_types.iter().find(|(known, _)| *known == signature) {
            return id;
        }
        let id = self.new_id();
        self.sections.declarations.push(Op::TypeFunction, &[&[id], &signature[..]].concat());
        self.ids.function_types.push((signature, id));
        id
    }
}

/// Constants and globals.
impl Emitter<'_> {
    #[inline]
    pub(super) fn constant(&mut self, constant: ConstantId) -> Id {
        if self.ids.constants[constant] == 0 {
            self.ids.constants[constant] = self.new_constant(constant);
        }
        self.ids.constants[constant]
    }

    /// A `uint` constant.
    pub(super) fn word_constant(&mut self, word: u32) -> Id {
        if let Some(&id) = self.ids.words.get(&word) {
            return id;
        }
        let id = self.declare(Op::Constant as u32, Type::UINT, &[word]);
        self.ids.words.insert(word, id);
        id
    }

    pub(super) fn declare(&mut self, opcode: u32, ty: Type, operands: &[u32]) -> Id {
        let (ty, id) = (self.ty(ty), self.new_id());
        self.sections.declarations.push_any(opcode, &[&[ty, id], operands].concat());
        id
    }

    fn new_constant(&mut self, id: ConstantId) -> Id {
        let module = self.module;
        let constant = module.constant(id);
        let (op, operands): (Op, Words) = match constant.kind {
            ConstantKind::Scalar(bits) if constant.ty == Type::UINT => return self.word_constant(bits as u32),
            ConstantKind::Scalar(bits) if constant.ty == Type::BOOL => {
                (if bits == 0 { Op::ConstantFalse } else { Op::ConstantTrue }, smallvec![])
            }
            ConstantKind::Scalar(bits) => (Op::Constant, self.number(constant.ty, bits)),
            ConstantKind::Composite(ref parts) => {
                let op =
                    if module.is_specializable(id.into()) { Op::SpecConstantComposite } else { Op::ConstantComposite };
                (op, self.module_operands(None, smallvec![], parts))
            }
            ConstantKind::Null => (Op::ConstantNull, smallvec![]),
            ConstantKind::Undefined => (Op::Undef, smallvec![]),
            ConstantKind::Word(word) => return word,
            ConstantKind::Specialization { default, name, ref decorations } => {
                let id = self.specialization(constant.ty, default);
                self.name(id, name);
                decorations.iter().for_each(|decoration| self.decorate(&[id], decoration));
                return id;
            }
            ConstantKind::Operation { op, ref operands } => {
                (Op::SpecConstantOp, self.module_operands(None, smallvec![op as u32], operands))
            }
            ConstantKind::Instruction { opcode, ref operands } => {
                let words = self.module_operands(Kind::Opcode.entry(opcode), smallvec![], operands);
                return self.declare(opcode, constant.ty, &words);
            }
        };
        self.declare(op as u32, constant.ty, &operands)
    }

    fn specialization(&mut self, ty: Type, default: Value) -> Id {
        let (op, operands) = match (self.module.constant_kind(default), self.module.as_bits(default).unwrap_or(0)) {
            (Some(ConstantKind::Composite(parts)), _) => {
                (Op::SpecConstantComposite, self.module_operands(None, smallvec![], parts))
            }
            (_, bits) if ty == Type::BOOL => {
                (if bits == 0 { Op::SpecConstantFalse } else { Op::SpecConstantTrue }, smallvec![])
            }
            (_, bits) => (Op::SpecConstant, self.number(ty, bits)),
        };
        self.declare(op as u32, ty, &operands)
    }

    /// A number as a literal. A narrow signed integer fills its word with its sign.
    pub(super) fn number(&self, ty: Type, bits: u64) -> Words {
        match self.module.types[ty] {
            TypeKind::Int { width: 64, .. } | TypeKind::Float { width: 64 } => {
                smallvec![bits as u32, (bits >> 32) as u32]
            }
            TypeKind::Int { width, signed: true } => smallvec![((bits as i32) << (32 - width) >> (32 - width)) as u32],
            _ => smallvec![bits as u32],
        }
    }

    pub(super) fn global(&mut self, global: GlobalId) -> Id {
        if self.ids.globals[global] != 0 {
            return self.ids.globals[global];
        }
        let variable = &self.module.globals[global];
        self.need_global(global);
        let mut operands: Words = smallvec![self.storage(self.module.storage(global)) as u32];
        let initializer = variable.initializer.filter(|&first| !self.module.is_undefined(first));
        operands.extend(initializer.map(|first| self.module_value(first)));
        // What a decoration names must come before its target.
        for named in
            variable.decorations.iter().flat_map(|mark| &mark.operands).filter_map(|operand| operand.as_global())
        {
            self.global(named);
        }
        let op = if self.module.types.is_untyped_pointer(variable.ty) { Op::UntypedVariableKHR } else { Op::Variable };
        let id = self.declare(op as u32, variable.ty, &operands);
        self.ids.globals[global] = id;
        self.name(id, variable.name);
        variable.decorations.iter().for_each(|decoration| self.decorate(&[id], decoration));
        self.mark_aliased_pointer(id, variable.ty);
        id
    }
}

/// Names and decorations.
impl Emitter<'_> {
    pub(super) fn name(&mut self, id: Id, name: Option<Text>) {
        if let Some(name) = name.filter(|_| !self.options.strip) {
            self.sections.names.push_with_string(Op::Name, &[id], self.module.text(name), &[]);
        }
    }

    pub(super) fn flag(&mut self, id: Id, decoration: spirv::Decoration) {
        self.decorate(&[id], &Decoration::flag(decoration));
    }

    /// `target` is an id, or a struct's id and a member's index.
    pub(super) fn decorate(&mut self, target: &[u32], decoration: &Decoration) {
        let is_linkage = decoration.is(spirv::Decoration::LinkageAttributes);
        let has_string = !is_linkage && decoration.operands.iter().any(|operand| operand.as_text().is_some());
        let has_id = decoration
            .operands
            .iter()
            .any(|&operand| operand.as_text().is_none() && self.module.as_word(operand).is_none());
        let op = match (target.len(), has_string, has_id) {
            (1, true, _) => Op::DecorateString,
            (1, _, true) => Op::DecorateId,
            (1, ..) => Op::Decorate,
            (_, true, _) => Op::MemberDecorateString,
            _ => Op::MemberDecorate,
        };
        if has_string || has_id {
            self.requirements.entry(Kind::Opcode.entry(op as u32));
        }
        let mut words = Words::from_slice(target);
        words.push(decoration.kind);
        let words = self.module_operands(Kind::Decoration.entry(decoration.kind), words, &decoration.operands);
        // Inline SPIR-V may repeat a decoration, which is invalid.
        if self.decorated.insert(words.clone()) {
            self.sections.annotations.push(op, &words);
        }
    }

    /// A variable or a parameter that holds device addresses must say whether they may alias.
    pub(super) fn mark_aliased_pointer(&mut self, id: Id, ty: Type) {
        let types = &self.module.types;
        match types.as_pointer(ty) {
            _ if types.is_physical_pointer(types.scalar(ty)) => self.flag(id, spirv::Decoration::Aliased),
            Some((pointee, _)) if types.is_physical_pointer(types.scalar(pointee)) => {
                self.flag(id, spirv::Decoration::AliasedPointer)
            }
            _ => {}
        }
    }
}
