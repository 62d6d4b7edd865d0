//! Lowers static, constant and groupshared variables.

use super::{Lowerer, Place, Result, codes};
use crate::check::tree::Storage;
use crate::ir::{ConstantKind, Ending, Node, Operation, Type, Value, Values};
use crate::options::SpirvVersion;
use crate::types::DeclRef;
use spirv::{Op, StorageClass};

impl<'a> Lowerer<'a, '_> {
    pub(super) fn global(&mut self, reference: DeclRef<'a>) -> Result<Place<'a>> {
        if let Some(place) = self.globals.get(&reference) {
            return Ok(place.clone());
        }
        self.require_in_module(reference.decl)?;
        let place = match self.checker.storage(reference.decl) {
            _ if let Some(place) = self.requested_built_in(reference)? => place,
            Storage::Uniform | Storage::Specialization => return self.shader_parameter(reference),
            Storage::Field => return Err(self.internal("a field is used as a global")),
            Storage::GroupShared => self.global_variable(reference, StorageClass::Workgroup, None)?,
            Storage::Constant => match self.constant_initializer(reference)? {
                Some(value) => Place::value(self.checker.variable_type(reference), value),
                None => self.global_variable(reference, StorageClass::Private, None)?,
            },
            Storage::Static => {
                let initializer = self.constant_initializer(reference)?;
                self.global_variable(reference, StorageClass::Private, initializer)?
            }
        };
        self.globals.insert(reference, place.clone());
        Ok(place)
    }

    fn global_variable(
        &mut self,
        reference: DeclRef<'a>,
        storage: StorageClass,
        initializer: Option<Value>,
    ) -> Result<Place<'a>> {
        let (decl, ty) = (reference.decl, self.checker.variable_type(reference));
        let pointee = self.ty(ty)?;
        if pointee == Type::VOID {
            return Ok(Place::value(ty, Value::VOID));
        }
        let storage = self.requested_storage(decl)?.unwrap_or(storage);
        let id = self.builder.add_global(decl.name.as_str(), pointee, storage, decl.span());
        self.builder.globals[id].initializer = initializer.filter(|_| storage == StorageClass::Private);
        self.describe_static(id, pointee);
        self.builder.globals[id].decorations = self.requested_decorations(decl, decl.modifiers())?;
        Ok(Place { is_precise: decl.modifiers().has("precise"), ..Place::pointer(ty, id.into()) })
    }

    /// A global's first value, if that is a constant or can be specialized into one.
    fn constant_initializer(&mut self, reference: DeclRef<'a>) -> Result<Option<Value>> {
        let Some(initializer) = self.checker.initializer(reference) else {
            let ty = self.checker.variable_type(reference);
            return self.zero(ty).map(Some);
        };
        let trial = self.begin_function("", reference.decl.span());
        let place = self.in_place(initializer, Vec::new())?;
        let value = self.read(&place)?;
        let constant = self.specializable(value);
        let function = self.builder.finish_function(trial);
        let is_pure = |&node: &Node| match node {
            Node::Instruction(local) => !function[local].is(Op::FunctionCall) && !function[local].is(Op::Store),
            Node::Construct(_) => false,
        };
        let body = function.body.map(|body| &function.regions[body]);
        Ok(constant
            .filter(|_| body.is_some_and(|body| body.ending == Ending::Return && body.nodes.iter().all(is_pure))))
    }

    /// Runs the initialisers that are no constants, in the order of their declarations.
    pub(super) fn initialize_statics(&mut self) -> Result<()> {
        let location = self.builder.location();
        for reference in self.checker.reached_globals() {
            if !matches!(self.checker.storage(reference.decl), Storage::Static | Storage::Constant) {
                continue;
            }
            let place = self.global(reference)?;
            let variable = place.as_pointer().and_then(Value::as_global);
            if variable.is_some_and(|variable| self.builder.globals[variable].initializer.is_none())
                && let Some(initializer) = self.checker.initializer(reference)
            {
                let result = self.in_place(initializer, Vec::new())?;
                let value = self.read(&result)?;
                self.write(&place, value)?;
            }
        }
        self.builder.set_location(location);
        Ok(())
    }

    /// A value as a constant, where integer arithmetic on specialization constants is one too.
    pub(super) fn as_specializable(&mut self, value: Value) -> Result<Value> {
        self.specializable(value).ok_or_else(|| self.error(codes::NOT_CONSTANT, "this value must be a constant"))
    }

    fn specializable(&mut self, value: Value) -> Option<Value> {
        let Some((operation, operands)) = self.builder.function().definition(value) else {
            return value.as_global().is_none().then_some(value);
        };
        let (operands, ty) = (Values::from_slice(operands), self.builder.type_of(value));
        let Operation::Core(op) = operation else { return None };
        if op != Op::CompositeConstruct
            && !is_specializable(op, self.options.spirv_version)
            && !(op == Op::Bitcast && self.builder.types.is_integer(ty))
        {
            return None;
        }
        let operands: Box<[Value]> =
            operands.iter().map(|&operand| self.specializable(operand)).collect::<Option<_>>()?;
        let kind = match op {
            Op::CompositeConstruct if self.builder.part_count(ty) != Some(operands.len() as u32) => return None,
            Op::CompositeConstruct => ConstantKind::Composite(operands),
            Op::Bitcast if !self.builder.types.is_integer(self.builder.type_of(operands[0])) => return None,
            // Shaders may not specialize `OpBitcast`; adding zero changes the sign as well.
            Op::Bitcast => {
                ConstantKind::Operation { op: Op::IAdd, operands: [operands[0], self.builder.zero(ty)].into() }
            }
            Op::Select if self.builder.types.is_vector(ty) => return None,
            _ => ConstantKind::Operation { op, operands },
        };
        Some(self.builder.add_constant(ty, kind))
    }
}

/// Whether a shader's `OpSpecConstantOp` may have this opcode.
fn is_specializable(op: Op, version: SpirvVersion) -> bool {
    use Op::*;
    matches!(op, SNegate | Not | IAdd | ISub | IMul | UDiv | SDiv | UMod | SRem | SConvert | CompositeExtract)
        || op == UConvert && version >= SpirvVersion::V1_4
        || (LogicalEqual..=SLessThanEqual).contains(&op)
        || (ShiftRightLogical..=BitwiseAnd).contains(&op)
}
