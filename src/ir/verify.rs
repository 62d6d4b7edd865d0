//! Checks the IR's invariants. Debug builds run it after every pass.
//!
//! - Every local operand is defined before its use, in the same region or an enclosing one.
//! - An `Exit` or a `Continue` names an enclosing construct, and gives values of its results' or parameters' types.
//! - A construct has the arms and operands that its kind calls for; only a loop has parameters.
//! - A `Return` gives the function's result type, and a call its callee's parameter types.
//! - Loads, stores and constructions agree with the types of their pointers and parts.

use super::*;
use crate::diagnostics::Diagnostic;
use cranelift_entity::SecondaryMap;
use spirv::Op;

/// `after` names the pass that made the module, for the message.
pub fn verify_in_debug(module: &Module, after: &str) -> Result<(), Diagnostic> {
    if !cfg!(debug_assertions) {
        return Ok(());
    }
    for function in module.functions.values() {
        let mut verifier = Verifier { module, function, in_scope: SecondaryMap::new(), open: Vec::new() };
        verifier.set_scope(&function.parameters, true);
        if let Some(Err((location, fault))) = function.body.map(|body| verifier.region(body)) {
            let name = function.name.map_or("", |name| module.text(name));
            return Err(Diagnostic::internal(module.span(location), format!("after {after}, in `{name}`: {fault}")));
        }
    }
    Ok(())
}

type Verdict = Result<(), (Location, String)>;

struct Verifier<'v> {
    module: &'v Module,
    function: &'v Function,
    in_scope: SecondaryMap<Local, bool>,
    open: Vec<Label>,
}

impl Verifier<'_> {
    fn set_scope(&mut self, locals: &[Local], is_in_scope: bool) {
        locals.iter().for_each(|&local| self.in_scope[local] = is_in_scope);
    }

    fn region(&mut self, id: RegionId) -> Verdict {
        let region = &self.function.regions[id];
        for &node in &region.nodes {
            match node {
                Node::Instruction(local) => self.instruction(local)?,
                Node::Construct(label) => self.construct(label)?,
            }
        }
        self.ending(region)?;
        for &node in &region.nodes {
            match node {
                Node::Instruction(local) => self.in_scope[local] = false,
                Node::Construct(label) => self.set_scope(&self.function.constructs[label].results, false),
            }
        }
        Ok(())
    }

    fn ending(&self, region: &Region) -> Verdict {
        self.visible(&region.operands, region.location)?;
        let expected: Vec<Type> = match region.ending {
            Ending::Exit(label) | Ending::Continue(label) if !self.open.contains(&label) => {
                return Err((region.location, "a jump to a construct that does not enclose it".into()));
            }
            Ending::Exit(label) => types_of(self.function, &self.function.constructs[label].results),
            Ending::Continue(label) => types_of(self.function, &self.function.constructs[label].parameters),
            Ending::Return => Some(self.function.result).filter(|&ty| ty != Type::VOID).into_iter().collect(),
            Ending::Terminate(_) | Ending::Unreachable => return Ok(()),
        };
        self.agree(&format!("{:?}", region.ending), &region.operands, &expected, region.location)
    }

    fn construct(&mut self, label: Label) -> Verdict {
        let construct = &self.function.constructs[label];
        self.visible(&construct.operands, construct.location)?;
        let (arms, operands) = match &construct.kind {
            ConstructKind::If => (2, vec![Type::BOOL]),
            ConstructKind::Switch(cases) => (cases.len() + 1, vec![self.type_of(construct.operands[0])]),
            ConstructKind::Loop => (1, types_of(self.function, &construct.parameters)),
            ConstructKind::Scope => (1, Vec::new()),
        };
        if construct.arms.len() != arms || (construct.kind != ConstructKind::Loop && !construct.parameters.is_empty()) {
            return Err((construct.location, "a construct with the wrong arms or parameters".into()));
        }
        self.agree("a construct", &construct.operands, &operands, construct.location)?;
        self.open.push(label);
        self.set_scope(&construct.parameters, true);
        construct.arms.iter().try_for_each(|&arm| self.region(arm))?;
        self.set_scope(&construct.parameters, false);
        self.open.pop();
        self.set_scope(&construct.results, true);
        Ok(())
    }

    fn instruction(&mut self, local: Local) -> Verdict {
        let Instruction { operation, ty, location, .. } = self.function[local];
        let operands = self.function.operands(local);
        self.visible(operands, location)?;
        self.in_scope[local] = true;
        if operands.contains(&Value::VOID) && !operation.is_debug() {
            return Err((location, format!("{operation} lacks an operand")));
        }
        let types = &self.module.types;
        let pointee = |pointer| types.as_pointer(self.type_of(pointer)).map_or(Type::VOID, |(pointee, _)| pointee);
        match (operation, operands) {
            (Operation::Core(Op::Load), &[pointer, ..]) if !types.is_untyped_pointer(self.type_of(pointer)) => {
                self.agree("a load", &[local.into()], &[pointee(pointer)], location)
            }
            (Operation::Core(Op::Store), &[pointer, value, ..]) => {
                self.agree("a store", &[value], &[pointee(pointer)], location)
            }
            (Operation::Core(Op::CompositeConstruct), parts) if types.is_aggregate(ty) => {
                let count = self.module.part_count(ty).unwrap_or(parts.len() as u32);
                let expected: Vec<Type> = (0..count).filter_map(|index| types.part(ty, index)).collect();
                self.agree("a construction", parts, &expected, location)
            }
            (Operation::Core(Op::FunctionCall), &[callee, ref arguments @ ..]) => match callee.as_function() {
                Some(callee) => {
                    let callee = &self.module.functions[callee];
                    self.agree("a call", arguments, &types_of(callee, &callee.parameters), location)
                }
                None => Err((location, "a call of something that is no function".into())),
            },
            _ => Ok(()),
        }
    }

    fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.function, value)
    }

    fn visible(&self, values: &[Value], location: Location) -> Verdict {
        match values.iter().filter_map(|value| value.as_local()).find(|&local| !self.in_scope[local]) {
            Some(local) => {
                Err((location, format!("a result of {} is used out of scope", self.function[local].operation)))
            }
            None => Ok(()),
        }
    }

    fn agree(&self, user: &str, values: &[Value], expected: &[Type], location: Location) -> Verdict {
        let found = values.iter().map(|&value| self.type_of(value));
        if found.clone().eq(expected.iter().copied()) {
            return Ok(());
        }
        let found: Vec<String> = found.map(|ty| self.module.type_name(ty)).collect();
        let expected: Vec<String> = expected.iter().map(|&ty| self.module.type_name(ty)).collect();
        Err((location, format!("{user} has ({}) where ({}) is due", found.join(", "), expected.join(", "))))
    }
}

fn types_of(function: &Function, locals: &[Local]) -> Vec<Type> {
    locals.iter().map(|&local| function[local].ty).collect()
}
