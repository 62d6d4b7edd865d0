//! Lowers HLSL's inline SPIR-V: the `vk::ext_*` attributes.

use super::function::takes_place;
use super::{Lowerer, Place, Result, codes};
use crate::check::tree::{ExprKind, Function};
use crate::interface::integer_argument;
use crate::ir::{Decoration, Type, Value, Values};
use crate::syntax::ast::{Attribute, Modifiers};
use crate::types::{Decl, DeclRef, Ty};
use spirv::{GlslStd450Op, Op, StorageClass};

impl<'a> Lowerer<'a, '_> {
    /// Calls a function that stands for one instruction.
    pub(super) fn external(&mut self, function: &'a Function<'a>, arguments: &[Place<'a>]) -> Result<Place<'a>> {
        let (decl, result) = (function.reference.decl, function.signature.result);
        if decl.attribute("vk_ext_type_def").is_some() {
            self.declare_requirements(decl)?;
            return Ok(Place::value(result, Value::VOID));
        }
        let Some(attribute) = decl.attribute("vk_ext_instruction").or(decl.attribute("vk_spirv_instruction")) else {
            return Err(self.error(codes::ASSEMBLY, format!("`{}` is called, but it has no body", decl.name)));
        };
        self.declare_requirements(decl)?;
        let mut operands = Values::new();
        for (parameter, argument) in function.signature.parameters.iter().zip(arguments) {
            let is_literal =
                parameter.syntax.is_some_and(|syntax| syntax.modifiers.attribute("vk_ext_literal").is_some());
            if takes_place(parameter) {
                operands.push(self.address(argument)?);
            } else if is_literal {
                let value = self.read(argument)?;
                operands.extend(self.literal_words(value)?);
            } else {
                operands.push(self.read(argument)?);
            }
        }
        let (ty, specifier) = (self.ty(result)?, self.literal_arguments(decl, attribute)?);
        let number = specifier.first().and_then(|&number| self.builder.as_word(number));
        let number = number.ok_or_else(|| self.error(codes::ASSEMBLY, "`vk::ext_instruction` needs an opcode"))?;
        let set = specifier.get(1).and_then(|set| set.as_text()).filter(|&set| !self.builder.text(set).is_empty());
        let value = match (set, GlslStd450Op::from_u32(number)) {
            (None, _) => self.any_instruction(number, ty, &operands)?,
            (Some(set), Some(op)) if self.builder.text(set) == "GLSL.std.450" => self.builder.emit(op, ty, &operands),
            (Some(set), _) => {
                operands.insert_many(0, [set.into(), specifier[0]]);
                self.builder.emit(Op::ExtInst, ty, &operands)
            }
        };
        Ok(Place::value(result, value))
    }

    /// `vk::ext_type<id>`, whose operands are the arguments in a call of the function that defines it.
    pub(super) fn defined_type(&mut self, id: Ty<'a>) -> Result<Type> {
        let mut definitions = Vec::new();
        for function in self.checker.reached_functions() {
            function.for_each_expr(&mut |expr| {
                if let ExprKind::Call(&callee, arguments) = expr.kind {
                    definitions.extend(callee.decl.attribute("vk_ext_type_def").map(|it| (callee, it, arguments)));
                }
            });
        }
        for (callee, attribute, arguments) in definitions {
            let [defined, opcode] = [0, 1].map(|position| integer_argument(self.checker, callee, attribute, position));
            let Some(opcode) = opcode.filter(|_| defined.map(i64::from) == id.as_int()) else { continue };
            let mut operands = Values::new();
            for (parameter, argument) in self.checker.signature(callee).parameters.iter().zip(arguments) {
                if takes_place(parameter) {
                    operands.push(self.ty(argument.ty)?.into());
                    continue;
                }
                let value = self.value(argument)?;
                let is_literal = parameter.syntax.is_some_and(|it| it.modifiers.attribute("vk_ext_literal").is_some());
                operands.extend(if is_literal {
                    self.literal_words(value)?
                } else {
                    Values::from_slice(&[self.as_specializable(value)?])
                });
            }
            return Ok(self.any_type(opcode, &operands));
        }
        Err(self.error(codes::ASSEMBLY, format!("no call of a function with `vk::ext_type_def` defines type {id}")))
    }

    /// Adds the capabilities and extensions that a function's attributes name, for as long as this code lives.
    pub(super) fn declare_requirements(&mut self, decl: &'a Decl<'a>) -> Result<()> {
        for (op, operands) in self.requirements(decl)? {
            self.builder.emit_void(op, &operands);
        }
        Ok(())
    }

    /// The same for a variable or a type, which need them wherever they are.
    pub(super) fn require_in_module(&mut self, decl: &'a Decl<'a>) -> Result<()> {
        for operand in self.requirements(decl)?.into_iter().flat_map(|(_, operands)| operands) {
            let (capability, extension) =
                (self.builder.as_word(operand), operand.as_text().map(|it| self.builder.text(it).to_owned()));
            self.builder.capabilities.extend(capability);
            self.builder.extensions.extend(extension);
        }
        Ok(())
    }

    fn requirements(&mut self, decl: &'a Decl<'a>) -> Result<Vec<(Op, Values)>> {
        let mut requirements = Vec::new();
        for attribute in decl.modifiers().attributes {
            let op = match attribute.name.name.as_str() {
                "vk_ext_capability" => Op::Capability,
                "vk_ext_extension" => Op::Extension,
                _ => continue,
            };
            requirements.push((op, self.literal_arguments(decl, attribute)?));
        }
        Ok(requirements)
    }

    /// The decorations that `vk::ext_decorate` and its kin ask for. Their arguments are looked up from `scope`.
    pub(super) fn requested_decorations(
        &mut self,
        scope: &'a Decl<'a>,
        modifiers: &Modifiers<'a>,
    ) -> Result<Vec<Decoration>> {
        let mut decorations = Vec::new();
        for attribute in modifiers.attributes {
            let mut operands = match attribute.name.name.as_str() {
                "vk_ext_decorate" | "vk_ext_decorate_string" => self.literal_arguments(scope, attribute)?,
                "vk_ext_decorate_id" => self.constant_arguments(scope, attribute)?,
                _ => continue,
            };
            let kind = (!operands.is_empty()).then(|| operands.remove(0));
            let kind = kind.and_then(|kind| self.builder.as_word(kind).or(self.builder.as_index(kind)));
            let kind =
                kind.ok_or_else(|| self.error(codes::ASSEMBLY, "this attribute needs the number of a decoration"))?;
            decorations.push(Decoration { kind, operands: operands.into_iter().collect() });
        }
        Ok(decorations)
    }

    /// The variable that `vk::ext_builtin_input` or `vk::ext_builtin_output` asks for.
    pub(super) fn requested_built_in(&mut self, variable: DeclRef<'a>) -> Result<Option<Place<'a>>> {
        let (decl, ty) = (variable.decl, self.checker.variable_type(variable));
        let (attribute, storage) =
            match (decl.attribute("vk_ext_builtin_input"), decl.attribute("vk_ext_builtin_output")) {
                (Some(input), _) => (input, StorageClass::Input),
                (_, Some(output)) => (output, StorageClass::Output),
                _ => return Ok(None),
            };
        let (number, pointee) = (self.literal_arguments(decl, attribute)?, self.ty(ty)?);
        let id = self.builder.add_global(decl.name.as_str(), pointee, storage, decl.span());
        self.builder.globals[id].decorations.push(Decoration::new(spirv::Decoration::BuiltIn, &number));
        self.builder.globals[id].is_preserved = self.options.preserve_interface;
        Ok(Some(Place::pointer(ty, id.into())))
    }

    /// The storage class that `vk::ext_storage_class` asks for.
    pub(super) fn requested_storage(&mut self, decl: &'a Decl<'a>) -> Result<Option<StorageClass>> {
        let Some(attribute) = decl.attribute("vk_ext_storage_class") else { return Ok(None) };
        let number = self.literal_arguments(decl, attribute)?.first().and_then(|&number| self.builder.as_word(number));
        let storage = number.and_then(StorageClass::from_u32);
        storage.map(Some).ok_or_else(|| self.error(codes::ASSEMBLY, "unknown storage class"))
    }

    /// An attribute's arguments, as constants and strings.
    pub(super) fn constant_arguments(&mut self, scope: &'a Decl<'a>, attribute: &'a Attribute<'a>) -> Result<Values> {
        let mut values = Values::new();
        for argument in attribute.arguments {
            let expr = self.checker.evaluate(scope, argument);
            let expr =
                expr.ok_or_else(|| self.error(codes::NOT_CONSTANT, "an attribute's argument must be a constant"))?;
            let value = self.value(expr)?;
            values.push(if let ExprKind::String(_) = expr.kind { value } else { self.as_specializable(value)? });
        }
        Ok(values)
    }

    /// An attribute's arguments, as literal words and strings.
    pub(super) fn literal_arguments(&mut self, scope: &'a Decl<'a>, attribute: &'a Attribute<'a>) -> Result<Values> {
        let mut words = Values::new();
        for value in self.constant_arguments(scope, attribute)? {
            words.extend(self.literal_words(value)?);
        }
        Ok(words)
    }

    /// A constant or a string, as literal operands.
    pub(super) fn literal_words(&mut self, value: Value) -> Result<Values> {
        if value.as_text().is_some() {
            return Ok(Values::from_slice(&[value]));
        }
        let bits = self.builder.as_bits(value);
        let bits =
            bits.ok_or_else(|| self.error(codes::NOT_CONSTANT, "this operand is a literal, so it must be a constant"))?;
        let count = if self.builder.types.width(self.builder.type_of(value)) == 64 { 2 } else { 1 };
        Ok((0..count).map(|index| self.builder.word((bits >> (32 * index)) as u32)).collect())
    }
}
