//! What a shader tells a debugger or its host: messages, breaks and aborts.

use super::Call;
use crate::ir::{Member, Struct, Type, Value, Values};
use crate::lower::{Lowerer, Result, codes};
use spirv::{Decoration, Op};

/// The numbers of the one instruction in each of the non-semantic sets for printing and for breaking.
const ONLY_INSTRUCTION: Value = Value::literal(1);

/// `OpAbortKHR` and its capability, which the grammar does not know yet.
const ABORT_OPCODE: Value = Value::literal(5121);
const ABORT_CAPABILITY: Value = Value::literal(5120);

impl<'a> Lowerer<'a, '_> {
    pub(super) fn print(&mut self, call: Call<'a, '_>) -> Value {
        let operands = self.unpacked(call);
        self.non_semantic("NonSemantic.DebugPrintf", &operands)
    }

    pub(super) fn non_semantic(&mut self, set: &str, arguments: &[Value]) -> Value {
        let mut operands = Values::from_slice(&[self.builder.add_text(set).into(), ONLY_INSTRUCTION]);
        operands.extend_from_slice(arguments);
        self.builder.emit_void(Op::ExtInst, &operands);
        Value::VOID
    }

    /// The hash that Slang's reflection gives hosts for a string.
    pub(super) fn string_hash(&mut self, text: Value) -> Result<Value> {
        let text = text.as_text().ok_or_else(|| self.error(codes::NOT_CONSTANT, "only a literal string has a hash"))?;
        let step = |hash: u32, byte: u8| hash.wrapping_mul(65599).wrapping_add(byte.cast_signed() as u32);
        let hash = self.builder.text(text).bytes().fold(0, step);
        Ok(self.builder.int(hash.cast_signed()))
    }

    /// Hands the host a struct of the format's bytes and then the arguments, each aligned like its scalars.
    pub(super) fn abort(&mut self, call: Call<'a, '_>) -> Result<Value> {
        let format =
            call.at(0).as_text().ok_or_else(|| self.error(codes::NOT_CONSTANT, "a format must be a literal string"))?;
        let mut bytes = self.builder.text(format).as_bytes().to_vec();
        bytes.resize((bytes.len() + 1).next_multiple_of(4), 0);
        let words: Values =
            bytes.as_chunks().0.iter().map(|&word| self.builder.uint(u32::from_le_bytes(word))).collect();
        let length = self.builder.uint(words.len() as u32);
        let text = self.builder.types.array(Type::UINT, Some(length), Some(4));
        let (mut parts, mut offsets, mut end) =
            (vec![self.builder.construct(text, &words)], vec![0], bytes.len() as u32);
        let mut arguments = Vec::new();
        for argument in self.unpacked(call).into_iter().skip(1) {
            let is_vector = self.builder.types.is_vector(self.builder.type_of(argument));
            arguments.extend(if is_vector { vec![argument] } else { self.scalars_of(argument) });
        }
        for argument in arguments {
            let mut ty = self.builder.type_of(argument);
            if self.builder.types.is_handle(ty) {
                return Err(self.error(codes::INTRINSIC, "`abort` cannot pass on a resource"));
            }
            if self.builder.types.scalar(ty) == Type::BOOL {
                ty = self.builder.types.with_scalar(ty, Type::UINT);
            }
            let size = u32::from(self.builder.types.width(ty) / 8);
            offsets.push(end.next_multiple_of(size));
            end = end.next_multiple_of(size) + size * self.builder.types.component_count(ty);
            parts.push(self.builder.convert(argument, ty));
        }
        let member = |(&part, offset)| Member {
            decorations: vec![self.builder.decoration(Decoration::Offset, offset)],
            ..Member::new(None, self.builder.type_of(part))
        };
        let members = parts.iter().zip(offsets).map(member).collect();
        let ty = self.builder.types.add_struct(Struct { members, ..Struct::default() });
        let (message, extension) = (self.builder.construct(ty, &parts), self.builder.add_text("SPV_KHR_abort"));
        self.builder.emit_void(Op::Capability, &[ABORT_CAPABILITY]);
        self.builder.emit_void(Op::Extension, &[extension.into()]);
        Ok(self.end_invocation(Op::Nop, &[ABORT_OPCODE, ty.into(), message]))
    }
}
