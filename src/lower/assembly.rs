//! Lowers Slang's `spirv_asm` blocks, reading each operand as the instruction grammar directs.

use super::{Lowerer, Place, Result, codes};
use crate::check::tree::{AsmInstruction, AsmOperand};
use crate::diagnostics::Diagnostic;
use crate::ir::grammar::{self, Entry, Kind, Shape, Shapes};
use crate::ir::{ConstantKind, Decoration, Member, Operation, Struct, Type, TypeKind, Value, Values};
use crate::types::Ty;
use smallvec::SmallVec;
use spirv::{BuiltIn, GlslStd450Op, Op, StorageClass};

/// The name under which a block keeps `result`. No `%name` can have it.
const RESULT: &str = "";

/// What a block has defined so far.
#[derive(Default)]
struct Block<'a> {
    ids: SmallVec<[(&'a str, Value); 4]>,
    /// Places that had no address, each with the variable that stands in for it.
    copies: Vec<(Place<'a>, Place<'a>)>,
}

impl Block<'_> {
    fn id(&self, name: &str) -> Option<Value> {
        self.ids.iter().rfind(|&&(id, _)| id == name).map(|&(_, value)| value)
    }
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn assembly(&mut self, instructions: &'a [AsmInstruction<'a>], ty: Ty<'a>) -> Result<Value> {
        let mut block = Block::default();
        // A decoration may name an id before its definition.
        let is_annotation = |instruction: &&AsmInstruction<'a>| matches!(instruction.opcode, AsmOperand::Word(name) if name.starts_with("OpDecorate") || name == "OpName");
        let annotations = instructions.iter().filter(is_annotation);
        for instruction in instructions.iter().filter(|instruction| !is_annotation(instruction)).chain(annotations) {
            self.locate(instruction.span);
            self.assembly_instruction(instruction, &mut block)?;
        }
        for (original, copy) in block.copies.iter().filter(|(original, _)| original.is_writable()) {
            let value = self.read(copy)?;
            self.write(original, value)?;
        }
        let expected = self.ty(ty)?;
        match block.id(RESULT) {
            _ if expected == Type::VOID => Ok(Value::VOID),
            Some(result) if self.builder.type_of(result) == expected || ty.as_pointer().is_some() => Ok(result),
            Some(_) => Err(self.faulty(format!("`result` must have the type `{ty}`"))),
            None => Err(self.faulty("this block must define `result`")),
        }
    }

    fn faulty(&self, message: impl Into<String>) -> Diagnostic {
        self.error(codes::ASSEMBLY, message)
    }

    fn assembly_instruction(&mut self, instruction: &'a AsmInstruction<'a>, block: &mut Block<'a>) -> Result<()> {
        let (opcode, entry) = match instruction.opcode {
            AsmOperand::Word("__truncate") => return self.truncate(instruction, block),
            AsmOperand::Word(name) if is_reordering(name) && name.ends_with("EXT") && !self.reorders_portably() => {
                return Err(self.error(codes::INTRINSIC, "this needs the capability `spvShaderInvocationReorderEXT`"));
            }
            AsmOperand::Word(name) => {
                let entry = self
                    .portable_twin(name)
                    .or_else(|| Kind::Opcode.named(name))
                    .ok_or_else(|| self.faulty(format!("unknown opcode `{name}`")))?;
                (entry.number, Some(entry))
            }
            AsmOperand::Integer(number) => (number as u32, Kind::Opcode.entry(number as u32)),
            _ => return Err(self.faulty("expected an opcode")),
        };
        let mut rest = instruction.operands;
        let mut leading = |shape: Shape, given: Option<AsmOperand<'a>>| {
            let is_in_line = given.is_none() && entry.is_some_and(|entry| entry.has(shape));
            if is_in_line { rest.split_off_first().copied() } else { given }
        };
        let (result_type, result) =
            (leading(Shape::ResultType, instruction.result_type), leading(Shape::Result, instruction.result));
        let ty = match result_type {
            Some(operand) => self.operand(operand, Some(Shape::Id), block)?.as_type(),
            None => Some(Type::VOID),
        };
        let ty = ty.ok_or_else(|| self.faulty("expected the type of the result, as in `$$float`"))?;
        let value = match (Op::from_u32(opcode), rest) {
            (Some(Op::ExtInst), &[AsmOperand::Word("glsl450"), name, ref rest @ ..]) => {
                let number = self.operand(name, Some(Shape::Enumerant(Kind::Glsl)), block)?.as_literal();
                let op = number.and_then(GlslStd450Op::from_u32).ok_or_else(|| self.faulty("unknown instruction"))?;
                let operands = self.operands(rest, Kind::Glsl.entry(op as u32), block)?;
                self.builder.emit(op, ty, &operands)
            }
            _ => {
                let operands = self.operands(rest, entry, block)?;
                self.any_instruction(opcode, ty, &operands)?
            }
        };
        result.map_or(Ok(()), |result| self.define_id(result, value, block))
    }

    /// The library spells NVIDIA's instructions for hit objects, most of which the portable extension has too.
    fn portable_twin(&self, name: &str) -> Option<&'static Entry> {
        let stem = name.strip_suffix("NV").filter(|_| is_reordering(name) && self.reorders_portably())?;
        Kind::Opcode.named(&format!("{stem}EXT"))
    }

    fn define_id(&self, id: AsmOperand<'a>, value: Value, block: &mut Block<'a>) -> Result<()> {
        let name = match id {
            AsmOperand::Word("result") => RESULT,
            AsmOperand::Id(name) => name.as_str(),
            _ => return Err(self.faulty("expected `result` or an id such as `%x`")),
        };
        block.ids.push((name, value));
        Ok(())
    }

    /// `__truncate $$T result $$U %x`: the leading components of a vector.
    fn truncate(&mut self, instruction: &'a AsmInstruction<'a>, block: &mut Block<'a>) -> Result<()> {
        let &[AsmOperand::Type(ty), result, _, source] = instruction.operands else {
            return Err(self.faulty("`__truncate` takes a type, a result, the source's type and the source"));
        };
        let (ty, source) = (self.ty(ty)?, self.operand(source, Some(Shape::Id), block)?);
        let leading: Vec<u32> = (0..self.builder.types.component_count(ty)).collect();
        let value = self.builder.swizzle(source, &leading);
        self.define_id(result, value, block)
    }

    fn operands(
        &mut self,
        operands: &[AsmOperand<'a>],
        entry: Option<&Entry>,
        block: &mut Block<'a>,
    ) -> Result<Values> {
        let mut shapes = Shapes::new(entry.map_or(&[], Entry::operands));
        let mut values = Values::new();
        for &operand in operands {
            if let Some(entry) = entry.filter(|_| shapes.peek().is_none()) {
                return Err(self.faulty(format!("too many operands for `{}`", entry.name())));
            }
            let value = self.operand(operand, shapes.peek(), block)?;
            shapes.advance(self.builder.as_word(value).unwrap_or(0));
            values.push(value);
        }
        match entry {
            Some(entry) if !shapes.is_complete() => {
                Err(self.faulty(format!("too few operands for `{}`", entry.name())))
            }
            _ => Ok(values),
        }
    }

    fn operand(&mut self, operand: AsmOperand<'a>, shape: Option<Shape>, block: &mut Block<'a>) -> Result<Value> {
        let wants_literal = matches!(shape, Some(Shape::Word | Shape::Enumerant(_)));
        match operand {
            AsmOperand::Word("result") => block.id(RESULT).ok_or_else(|| self.faulty("`result` is not defined yet")),
            AsmOperand::Word("glsl450") => Ok(self.builder.add_text("GLSL.std.450").into()),
            AsmOperand::Word("debugPrintf") => Ok(self.builder.add_text("NonSemantic.DebugPrintf").into()),
            AsmOperand::Word("__entryPoint") => Ok(Value::VOID),
            AsmOperand::Word(_) | AsmOperand::Mask(_) | AsmOperand::Integer(_) | AsmOperand::Immediate(_) => {
                let word = self.word(operand, shape)?;
                Ok(if wants_literal || shape.is_none() { self.builder.word(word) } else { self.builder.uint(word) })
            }
            AsmOperand::Value(_) if wants_literal => self.word(operand, shape).map(|word| self.builder.word(word)),
            AsmOperand::Value(expr) => self.value(expr),
            AsmOperand::String(text) => Ok(self.builder.add_text(text).into()),
            AsmOperand::Id(name) => {
                block.id(name.as_str()).ok_or_else(|| self.faulty(format!("`%{name}` is not defined")))
            }
            AsmOperand::Type(ty) => Ok(self.ty(ty)?.into()),
            AsmOperand::Address(expr) => {
                let place = self.place(expr)?;
                if let Some(pointer) = self.try_address(&place)? {
                    return Ok(pointer);
                }
                let value = self.read(&place)?;
                let copy = self.temporary(place.ty, value);
                block.copies.push((place, copy.clone()));
                self.address(&copy)
            }
            AsmOperand::Builtin(name, ty) => {
                let built_in = Kind::BuiltIn.named(name).and_then(|entry| BuiltIn::from_u32(entry.number));
                let (built_in, ty) =
                    (built_in.ok_or_else(|| self.faulty(format!("unknown built-in `{name}`")))?, self.ty(ty)?);
                Ok(self.builder.built_in_input(built_in, ty).into())
            }
        }
    }

    /// The number that an enumerant, a mask or a constant stands for.
    fn word(&mut self, operand: AsmOperand<'a>, shape: Option<Shape>) -> Result<u32> {
        match operand {
            AsmOperand::Integer(number) => Ok(number as u32),
            AsmOperand::Mask(parts) => parts.iter().try_fold(0, |mask, &part| Ok(mask | self.word(part, shape)?)),
            AsmOperand::Value(expr) | AsmOperand::Immediate(expr) => {
                let value = self.value(expr)?;
                let bits = self.builder.as_bits(value).map(|bits| bits as u32);
                bits.ok_or_else(|| {
                    self.error(codes::NOT_CONSTANT, "this operand is a literal, so it must be a constant")
                })
            }
            AsmOperand::Word(name) => {
                let entry = match shape {
                    Some(Shape::Enumerant(kind)) => kind.named(name),
                    Some(Shape::Scope) => Kind::Scope.named(name),
                    Some(Shape::Semantics) => Kind::MemorySemantics.named(name),
                    _ => grammar::all_named(name).next(),
                };
                let entry = entry.or_else(|| qualified(name));
                entry
                    .map(|entry| entry.number)
                    .ok_or_else(|| self.faulty(format!("`{name}` is no enumerant that fits here")))
            }
            _ => Err(self.faulty("expected an enumerant or a number")),
        }
    }

    /// Adds any instruction that inline SPIR-V may spell, even one that belongs outside functions.
    pub(super) fn any_instruction(&mut self, opcode: u32, ty: Type, operands: &[Value]) -> Result<Value> {
        let Some(op) = Op::from_u32(opcode) else {
            return Ok(self.builder.emit(Operation::Unknown(opcode), ty, operands));
        };
        let name = Kind::Opcode.entry(opcode).map_or("", Entry::name);
        Ok(match (op, operands) {
            _ if name.starts_with("OpType") => self.any_type(opcode, operands).into(),
            (Op::Constant, &[word]) => {
                let bits = self.builder.as_word(word).unwrap_or(0);
                self.builder.bits(ty, bits.into())
            }
            (Op::ConstantTrue | Op::ConstantFalse, _) => self.builder.boolean(op == Op::ConstantTrue),
            (Op::ConstantNull, _) => self.builder.zero(ty),
            (Op::ConstantComposite, _) => self.builder.construct(ty, operands),
            (Op::Undef, _) => self.builder.undefined(ty),
            _ if name.starts_with("OpConstant") || name.starts_with("OpSpecConstant") => {
                self.builder.add_constant(ty, ConstantKind::Instruction { opcode, operands: operands.into() })
            }
            (Op::String | Op::ExtInstImport, &[text]) => text,
            // Memory has its own layout, whatever type the source gives the value.
            (Op::Load, &[pointer, ..]) if self.builder.storage_of(pointer).is_some() => {
                let stored = self.builder.emit(op, self.builder.pointee(pointer), operands);
                self.builder.relayout(stored, ty)
            }
            (Op::Store, &[pointer, value, ref rest @ ..]) if self.builder.storage_of(pointer).is_some() => {
                let stored = self.builder.relayout(value, self.builder.pointee(pointer));
                self.builder.emit(op, ty, &[&[pointer, stored], rest].concat())
            }
            (Op::MemberDecorate | Op::MemberDecorateString, &[target, member, kind, ref rest @ ..]) => {
                let decoration = Decoration { kind: self.builder.as_word(kind).unwrap_or(0), operands: rest.into() };
                let record = target.as_type().and_then(|ty| Some((ty, self.builder.types.as_struct(ty)?.clone())));
                let (ty, mut record) = record.ok_or_else(|| self.faulty("only a struct has members to decorate"))?;
                let member = self.builder.as_word(member).and_then(|member| record.members.get_mut(member as usize));
                member.ok_or_else(|| self.faulty("the struct has no such member"))?.decorations.push(decoration);
                self.builder.types.define(ty, record);
                Value::VOID
            }
            (Op::Decorate, &[target, kind, ref rest @ ..]) if let Some(global) = target.as_global() => {
                let decoration = Decoration { kind: self.builder.as_word(kind).unwrap_or(0), operands: rest.into() };
                self.builder.globals[global].decorations.retain(|other| other.kind != decoration.kind);
                self.builder.globals[global].decorations.push(decoration);
                Value::VOID
            }
            (Op::Variable, _) => match self.builder.types.as_pointer(ty) {
                Some((pointee, StorageClass::Function)) => self.builder.variable(pointee),
                Some((pointee, storage)) => {
                    let span = self.span();
                    self.builder.add_global("", pointee, storage, span).into()
                }
                None => return Err(self.faulty("a variable's type must be a pointer")),
            },
            (Op::ExecutionMode | Op::ExecutionModeId, &[entry, ref rest @ ..]) => {
                let is_named = self.builder.as_word(entry).is_none();
                self.builder.emit(Op::ExecutionMode, Type::VOID, if is_named { rest } else { operands })
            }
            _ if (Op::Phi..=Op::Switch).contains(&op) || matches!(op, Op::Return | Op::ReturnValue | Op::Function) => {
                return Err(self.unsupported(format_args!("`{name}` in inline SPIR-V")));
            }
            _ => self.builder.emit(op, ty, operands),
        })
    }

    /// The type that an `OpType...` instruction declares.
    pub(super) fn any_type(&mut self, opcode: u32, operands: &[Value]) -> Type {
        let word = |position: usize| operands.get(position).and_then(|&operand| self.builder.as_word(operand));
        let part = |position: usize| operands.get(position).and_then(|operand| operand.as_type());
        let kind = match (Op::from_u32(opcode), operands.len()) {
            (Some(Op::TypeVoid), _) => Some(TypeKind::Void),
            (Some(Op::TypeBool), _) => Some(TypeKind::Bool),
            (Some(Op::TypeSampler), _) => Some(TypeKind::Sampler),
            (Some(Op::TypeSampledImage), _) => part(0).map(TypeKind::SampledImage),
            (Some(Op::TypeInt), _) => {
                word(0).map(|width| TypeKind::Int { width: width as u8, signed: word(1) == Some(1) })
            }
            (Some(Op::TypeFloat), 1) => word(0).map(|width| TypeKind::Float { width: width as u8 }),
            (Some(Op::TypeVector), _) => {
                part(0).zip(word(1)).map(|(element, count)| TypeKind::Vector { element, count })
            }
            (Some(Op::TypeMatrix), _) => part(0).zip(word(1)).map(|(column, count)| TypeKind::Matrix { column, count }),
            (Some(Op::TypeArray | Op::TypeRuntimeArray), _) => part(0).map(|element| TypeKind::Array {
                element,
                length: operands.get(1).copied(),
                stride: None,
                is_transposed: false,
            }),
            (Some(Op::TypePointer), _) => {
                let storage = word(0).and_then(StorageClass::from_u32);
                storage.zip(part(1)).map(|(storage, pointee)| TypeKind::Pointer { pointee, storage, stride: None })
            }
            (Some(Op::TypeStruct), count) => {
                let members = (0..count).filter_map(part).map(|ty| Member::new(None, ty)).collect();
                return self.builder.types.add_struct(Struct { members, ..Struct::default() });
            }
            _ => None,
        };
        self.builder.types.intern(kind.unwrap_or_else(|| TypeKind::Other { opcode, operands: operands.into() }))
    }
}

/// An enumerant whose name begins with that of its kind, as in `ScopeWorkgroup`.
fn qualified(name: &str) -> Option<&'static Entry> {
    let mut splits = name.char_indices().skip(1).filter(|(_, letter)| letter.is_ascii_uppercase());
    splits.find_map(|(at, _)| grammar::all_named(&name[at..]).find(|entry| format!("{:?}", entry.kind) == name[..at]))
}

fn is_reordering(opcode: &str) -> bool {
    opcode.starts_with("OpHitObject") || opcode.starts_with("OpReorderThread")
}
