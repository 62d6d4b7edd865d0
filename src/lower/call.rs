//! Lowers calls, and decides which arguments are passed as they lie and which are copied in and out.

use super::function::{Instance, Passing, takes_place};
use super::{Lowerer, Place, Result};
use crate::check::tree::{Body, Direction, Expr, Function};
use crate::ir::{Type, Value, Values};
use crate::types::DeclRef;
use spirv::{Op, StorageClass};

impl<'a> Lowerer<'a, '_> {
    /// Evaluates the arguments of a call: values for `in` parameters, and places for the rest.
    pub(super) fn arguments(&mut self, callee: DeclRef<'a>, arguments: &[&'a Expr<'a>]) -> Result<Vec<Place<'a>>> {
        let parameters = self.checker.signature(callee).parameters;
        let evaluate = |(position, argument): (usize, &&'a Expr<'a>)| match parameters.get(position) {
            Some(parameter) if takes_place(parameter) => self.place(argument),
            _ => self.place(argument).and_then(|place| self.passed_by_value(place)),
        };
        arguments.iter().enumerate().map(evaluate).collect()
    }

    fn passed_by_value(&mut self, place: Place<'a>) -> Result<Place<'a>> {
        Ok(if place.is_passed_in_place() { place } else { Place::value(place.ty, self.read(&place)?) })
    }

    /// Calls a function of any kind. The result is a value, unless the function is a `ref` accessor.
    pub(super) fn call(&mut self, callee: DeclRef<'a>, arguments: &[Place<'a>]) -> Result<Place<'a>> {
        let function = self.checker.function(callee);
        let mut passed = arguments.to_vec();
        for (parameter, argument) in function.signature.parameters.iter().zip(&mut passed) {
            if !takes_place(parameter) && argument.as_value().is_none() {
                *argument = self.passed_by_value(argument.clone())?;
            }
        }
        match function.body {
            _ if !self.builder.is_reachable() => {
                let ty = function.signature.result;
                let value = self.first_or_undefined(&[], ty)?;
                Ok(if function.signature.returns_place { self.temporary(ty, value) } else { Place::value(ty, value) })
            }
            Body::Intrinsic(intrinsic) => self.intrinsic(intrinsic, function, &passed),
            Body::External => self.external(function, &passed),
            Body::Statements(_) => self.call_with_copies(function, passed),
        }
    }

    fn call_with_copies(&mut self, function: &'a Function<'a>, mut passed: Vec<Place<'a>>) -> Result<Place<'a>> {
        let originals = passed.clone();
        let mut copied = Vec::new();
        for (position, parameter) in function.signature.parameters.iter().enumerate() {
            let original = &originals[position];
            if original.as_value().is_some() || original.is_passed_in_place() {
                continue;
            }
            let pointer = match parameter.direction {
                Direction::Out | Direction::InOut => {
                    original.as_pointer().filter(|_| self.may_pass_in_place(position, &originals))
                }
                _ => self.try_address(original)?,
            };
            passed[position] = match (pointer, parameter.direction) {
                (Some(pointer), _) => Place::pointer(original.ty, pointer),
                (None, Direction::ConstRef | Direction::In) => Place::value(original.ty, self.read(original)?),
                (None, direction) => {
                    // What an `out` parameter is not given stays as it was, where finding that out calls nothing.
                    let is_read = direction != Direction::Out || original.as_pointer().is_some();
                    let value = if is_read { self.read(original)? } else { self.first_or_undefined(&[], original.ty)? };
                    let copy = self.temporary(original.ty, value);
                    copied.push((original, copy.clone()));
                    copy
                }
            };
        }
        let location = self.builder.location();
        let result = self.enter(function, passed)?;
        self.builder.set_location(location);
        for (original, copy) in copied.into_iter().filter(|(original, _)| original.is_writable()) {
            let value = self.read(&copy)?;
            self.write(original, value)?;
        }
        Ok(result)
    }

    /// Whether the callee may work on an `out` or `inout` argument itself.
    fn may_pass_in_place(&self, position: usize, arguments: &[Place<'a>]) -> bool {
        let root = |place: &Place<'a>| place.underlying_pointer().map(|pointer| self.builder.function().root(pointer));
        let argument = &arguments[position];
        match argument.as_pointer().and_then(|pointer| self.builder.storage_of(pointer)) {
            _ if argument.is_precise => false,
            _ if !self.rules.copies_arguments => true,
            // Nothing can tell a local from its copy, unless another argument is in the same variable.
            Some(StorageClass::Function) => arguments.iter().filter(|other| root(other) == root(argument)).count() == 1,
            storage => storage != Some(StorageClass::Private),
        }
    }

    fn enter(&mut self, function: &'a Function<'a>, arguments: Vec<Place<'a>>) -> Result<Place<'a>> {
        let decl = function.reference.decl;
        let is_callback = decl.is_library() && decl.attribute("__callback").is_some();
        if decl.is_library() && !is_callback
            || function.signature.returns_place
            || arguments.iter().any(Place::is_passed_in_place)
        {
            return self.in_place(function, arguments);
        }
        let mut instance = Instance { function: function.reference, passings: Default::default() };
        let mut operands = Values::from_slice(&[Value::VOID]);
        for argument in &arguments {
            let operand = argument.as_pointer().or(argument.as_value()).ok_or_else(|| self.internal("an argument"))?;
            let passing = match self.builder.type_of(operand) {
                Type::VOID => Passing::Known(operand),
                ty if argument.as_pointer().is_some() => Passing::Pointer(ty),
                ty => Passing::Value(ty),
            };
            operands.extend((passing != Passing::Known(operand)).then_some(operand));
            instance.passings.push(passing);
        }
        let callee = self.instance(instance, function)?;
        if is_callback {
            // An instruction calls it, so the call stands for the function, and its arguments only for their types.
            return Ok(Place::value(function.signature.result, callee.into()));
        }
        operands[0] = callee.into();
        let result = self.builder.emit(Op::FunctionCall, self.builder.functions[callee].result, &operands);
        Ok(Place::value(function.signature.result, result))
    }
}
