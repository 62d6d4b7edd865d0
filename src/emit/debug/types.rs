//! Describes types. A description declares no SPIR-V type, and so needs no capability.

use super::DebugOp;
use super::scopes::FLAG_PUBLIC;
use crate::emit::{Emitter, Id};
use crate::ir::{Member, Struct, Type, TypeKind};
use crate::source::Span;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use spirv::{Decoration, Op};

const FLAG_FORWARD_DECLARATION: u32 = 16;
const TAG_STRUCTURE: u32 = 1;

#[derive(Clone, Copy)]
enum Encoding {
    Boolean = 2,
    Float = 3,
    Signed = 4,
    Unsigned = 6,
}

#[derive(Default)]
pub(super) struct Written {
    /// A type's description, and its size in bits.
    types: SecondaryMap<Type, (Id, u32)>,
    signatures: FxHashMap<Vec<Id>, Id>,
    /// The structs whose descriptions have been begun.
    begun: EntitySet<Type>,
    truth: Id,
}

impl Emitter<'_> {
    pub(super) fn debug_type(&mut self, ty: Type) -> Id {
        self.sized_type(ty).0
    }

    pub(super) fn debug_signature(&mut self, signature: &[Type]) -> Id {
        let mut operands = vec![self.word_constant(FLAG_PUBLIC)];
        for (position, &ty) in signature.iter().enumerate() {
            operands.push(if position == 0 && ty == Type::VOID { self.ty(ty) } else { self.debug_type(ty) });
        }
        if let Some(&id) = self.debug.types.signatures.get(&operands) {
            return id;
        }
        let id = self.debug_declaration(DebugOp::DebugTypeFunction, &operands);
        *self.debug.types.signatures.entry(operands).or_insert(id)
    }

    fn sized_type(&mut self, ty: Type) -> (Id, u32) {
        if self.debug.types.types[ty].0 == 0 {
            self.debug.types.types[ty] = self.new_debug_type(ty);
        }
        self.debug.types.types[ty]
    }

    fn new_debug_type(&mut self, ty: Type) -> (Id, u32) {
        let module = self.module;
        match module.types[ty] {
            TypeKind::Bool => self.basic_type("bool", 32, Encoding::Boolean),
            TypeKind::Int { width, signed } => {
                let (stem, encoding) = if signed { ("int", Encoding::Signed) } else { ("uint", Encoding::Unsigned) };
                self.basic_type(&if width == 32 { stem.into() } else { format!("{stem}{width}_t") }, width, encoding)
            }
            TypeKind::Float { width: 16 } => self.basic_type("half", 16, Encoding::Float),
            TypeKind::Float { width: 32 } => self.basic_type("float", 32, Encoding::Float),
            TypeKind::Float { width } => self.basic_type("double", width, Encoding::Float),
            TypeKind::Vector { element, count } => self.repeated_type(DebugOp::DebugTypeVector, element, count, None),
            TypeKind::Matrix { column, count } => self.repeated_type(DebugOp::DebugTypeMatrix, column, count, None),
            TypeKind::Array { element, stride, .. } => {
                self.repeated_type(DebugOp::DebugTypeArray, element, module.part_count(ty).unwrap_or(0), stride)
            }
            TypeKind::Pointer { pointee, storage, .. } => {
                let operands = [self.debug_type(pointee), self.word_constant(storage as u32), self.word_constant(0)];
                (self.debug_declaration(DebugOp::DebugTypePointer, &operands), 64)
            }
            _ => match module.types.as_struct(ty) {
                Some(definition) if self.debug.types.begun.insert(ty) => self.struct_type(ty, definition),
                // A handle, or a struct where it points to itself.
                _ => (self.composite_type(&module.type_name(ty), Span::NONE, 0, FLAG_FORWARD_DECLARATION, &[]), 0),
            },
        }
    }

    fn basic_type(&mut self, name: &str, width: u8, encoding: Encoding) -> (Id, u32) {
        let [size, encoding, flags] = [width.into(), encoding as u32, 0].map(|word| self.word_constant(word));
        let name = self.debug_string(name);
        (self.debug_declaration(DebugOp::DebugTypeBasic, &[name, size, encoding, flags]), width.into())
    }

    fn repeated_type(&mut self, op: DebugOp, part: Type, count: u32, stride: Option<u32>) -> (Id, u32) {
        let (part, size) = self.sized_type(part);
        let mut operands = vec![part, self.word_constant(count)];
        if op == DebugOp::DebugTypeMatrix {
            if self.debug.types.truth == 0 {
                self.debug.types.truth = self.declare(Op::ConstantTrue as u32, Type::BOOL, &[]);
            }
            // Its vectors are SPIR-V's columns.
            operands.push(self.debug.types.truth);
        }
        let step = stride.map_or(size, |bytes| bytes.saturating_mul(8));
        (self.debug_declaration(op, &operands), step.saturating_mul(count))
    }

    fn struct_type(&mut self, ty: Type, definition: &Struct) -> (Id, u32) {
        let module = self.module;
        let span = |index: usize| module.debug.structs[ty].get(index).copied().unwrap_or(Span::NONE);
        let (mut members, mut end) = (Vec::new(), 0);
        for (index, member) in definition.members.iter().enumerate() {
            let (member_type, size) = self.sized_type(member.ty);
            let offset = self.offset_in_bits(member).unwrap_or(end);
            end = end.max(offset.saturating_add(size));
            let mut operands = vec![self.debug_string(member.name.map_or("", |name| module.text(name))), member_type];
            operands.extend(self.place_operands(span(index + 1)));
            operands.extend([offset, size, FLAG_PUBLIC].map(|word| self.word_constant(word)));
            members.push(self.debug_declaration(DebugOp::DebugTypeMember, &operands));
        }
        (self.composite_type(&module.type_name(ty), span(0), end, FLAG_PUBLIC, &members), end)
    }

    fn offset_in_bits(&self, member: &Member) -> Option<u32> {
        let offset = member.decorations.iter().find(|decoration| decoration.is(Decoration::Offset))?;
        self.module.as_word(*offset.operands.first()?).map(|bytes| bytes.saturating_mul(8))
    }

    fn composite_type(&mut self, name: &str, span: Span, size: u32, flags: u32, members: &[Id]) -> Id {
        let (name, [file, line, column], unit) = (self.debug_string(name), self.place_operands(span), self.unit());
        let [tag, size, flags] = [TAG_STRUCTURE, size, flags].map(|word| self.word_constant(word));
        let head = [name, tag, file, line, column, unit, name, size, flags];
        self.debug_declaration(DebugOp::DebugTypeComposite, &[&head, members].concat())
    }
}
