//! `spirv_asm` blocks. Only the expressions and types in them are checked here; `lower` knows the instructions.

use crate::check::tree::{AsmInstruction, AsmOperand, Expr, ExprKind};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::syntax::ast::{self, AsmOperandKind};
use crate::types::{Scalar, Shape, Ty};

impl<'a> Checker<'a> {
    pub(super) fn asm(&mut self, written: &'a [ast::AsmInstruction<'a>], span: Span) -> &'a Expr<'a> {
        let instructions: Vec<_> = written.iter().map(|instruction| self.asm_instruction(instruction)).collect();
        let ty = instructions.iter().rev().find_map(result_type).unwrap_or(self.types.void());
        if let Some(early) = instructions.iter().rev().skip(1).find(|instruction| result_type(instruction).is_some())
            && !self.context.module.is_library()
        {
            self.error(
                codes::INVALID_DECLARATION,
                early.span,
                "only the last instruction of `spirv_asm` can define `result`",
            );
        }
        self.node(ExprKind::Asm(self.slice(&instructions)), ty, span)
    }

    fn asm_instruction(&mut self, written: &'a ast::AsmInstruction<'a>) -> AsmInstruction<'a> {
        let operands: Vec<_> = written.operands.iter().map(|operand| self.asm_operand(operand)).collect();
        AsmInstruction {
            result: written.result.map(|operand| self.asm_operand(operand)),
            result_type: written.result_type.map(|operand| self.asm_operand(operand)),
            opcode: self.asm_operand(&written.opcode),
            operands: self.slice(&operands),
            span: written.opcode.span,
        }
    }

    fn asm_operand(&mut self, written: &'a ast::AsmOperand<'a>) -> AsmOperand<'a> {
        match written.kind {
            AsmOperandKind::Word(word) => AsmOperand::Word(word.as_str()),
            AsmOperandKind::Mask(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.asm_operand(part)).collect();
                AsmOperand::Mask(self.slice(&parts))
            }
            AsmOperandKind::Integer(value) => AsmOperand::Integer(value),
            AsmOperandKind::String(text) => AsmOperand::String(text),
            AsmOperandKind::Id(name) => AsmOperand::Id(name),
            AsmOperandKind::Value(value) => {
                let value = self.value_of(value);
                AsmOperand::Value(self.settled(value))
            }
            AsmOperandKind::Immediate(value) => AsmOperand::Immediate(self.value_of(value)),
            AsmOperandKind::Address(place) => AsmOperand::Address(self.value_of(place)),
            AsmOperandKind::Type(ty) => AsmOperand::Type(self.type_of(ty)),
            AsmOperandKind::Builtin(name, ty) => AsmOperand::Builtin(name.name.as_str(), self.type_of(ty)),
            AsmOperandKind::Function(name, [texel]) if name.name.as_str() == "__sampledType" => {
                let texel = self.type_of(texel);
                let element = self.element_type(texel);
                let widened = element
                    .as_scalar()
                    .map_or(element, |scalar| self.types.scalar(Scalar::of(scalar.class(), scalar.bits().max(32))));
                AsmOperand::Type(self.types.shaped(widened, Shape::Vector(4)))
            }
            AsmOperandKind::Function(name, _) => AsmOperand::Type(self.bad_type(
                codes::UNDECLARED,
                name.span,
                format!("`spirv_asm` has no operand `{}`", name.name),
            )),
        }
    }
}

/// The type of the id `result`, if this instruction defines it.
fn result_type<'a>(instruction: &AsmInstruction<'a>) -> Option<Ty<'a>> {
    match (instruction.result, instruction.result_type, instruction.operands) {
        (Some(AsmOperand::Word("result")), Some(AsmOperand::Type(ty)), _)
        | (Some(AsmOperand::Word("result")), None, &[AsmOperand::Type(ty), ..])
        | (None, _, &[AsmOperand::Type(ty), AsmOperand::Word("result"), ..]) => Some(ty),
        _ => None,
    }
}
