//! Copies a checked body with generic arguments put in, folding what they decide and noting what it uses.

use crate::check::node::{Exprs, Prelude};
use crate::check::tree::{
    Accessor, AsmInstruction, AsmOperand, Body, Case, Direction, Expr, ExprKind, Function, Hint, If, Local, LocalId,
    Loop, Parameter, Stmt, StmtKind, Switch,
};
use crate::check::{Checker, codes};
use crate::source::Span;
use crate::types::{Constant, DeclRef, Ty, TyKind};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) struct Copier<'c, 'a> {
    pub checker: &'c mut Checker<'a>,
    arguments: &'a [Ty<'a>],
    /// Inside an `expand`, each round has locals of its own.
    renamed: FxHashMap<LocalId, LocalId>,
    /// Parameters whose values are known.
    fixed: Vec<(LocalId, &'a Expr<'a>)>,
    /// Absent when copying an expression alone.
    pub source: Option<&'a Function<'a>>,
    /// What the function's caller does with its result.
    returned: Access,
}

/// What is done with a place, which decides the accessors that it needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
    Address,
}

impl<'a> Checker<'a> {
    pub(super) fn instantiate(
        &mut self,
        source: &'a Function<'a>,
        reference: DeclRef<'a>,
        arguments: &'a [Ty<'a>],
    ) -> &'a Function<'a> {
        let signature = self.signature(reference);
        // With no scope around it, no `where` clause is assumed.
        self.within_module(self.declarations.root, source.reference.decl.module, |checker| {
            checker.context.sees_private = true;
            checker.context.body.locals = source
                .locals
                .iter()
                .map(|&local| Local { ty: checker.substitute(local.ty, arguments), ..local })
                .collect();
            for (local, parameter) in checker.context.body.locals.iter_mut().zip(signature.parameters) {
                local.ty = parameter.ty;
            }
            let returned = if signature.returns_place { Access::Address } else { Access::Read };
            let fixed = checker.fixed_parameters(reference);
            let mut copier =
                Copier { checker, arguments, fixed, renamed: FxHashMap::default(), source: Some(source), returned };
            let body = match source.body {
                Body::Statements(statements) => Body::Statements(copier.block(statements)),
                other => other,
            };
            checker.finish_function(reference, signature, body)
        })
    }

    /// Makes an expression of the context at hand concrete.
    pub(in crate::check) fn instantiate_expr(&mut self, value: &'a Expr<'a>, arguments: &'a [Ty<'a>]) -> &'a Expr<'a> {
        if arguments.is_empty() {
            return value;
        }
        Copier {
            checker: self,
            arguments,
            fixed: Vec::new(),
            renamed: FxHashMap::default(),
            source: None,
            returned: Access::Read,
        }
        .value(value)
    }
}

impl<'a> Copier<'_, 'a> {
    pub fn ty(&mut self, ty: Ty<'a>) -> Ty<'a> {
        self.checker.substitute(ty, self.arguments)
    }

    fn block(&mut self, statements: &'a [Stmt<'a>]) -> &'a [Stmt<'a>] {
        let mut copies = SmallVec::<[_; 8]>::new();
        for statement in statements {
            copies.push(Stmt { kind: self.statement(statement.kind), span: statement.span });
            // What follows a jump that a generic argument decided need not make sense for that argument.
            if !self.arguments.is_empty() && copies.last().is_some_and(always_jumps) {
                break;
            }
        }
        self.checker.slice(&copies)
    }

    fn statement(&mut self, kind: StmtKind<'a>) -> StmtKind<'a> {
        match kind {
            StmtKind::Expr(value) => StmtKind::Expr(self.value(value)),
            StmtKind::Declare(id, value) => {
                let value = value.map(|value| self.value(value));
                let id = self.declared(id);
                let value = value.map(|value| self.known_start(id, value));
                let is_const = self.checker.context.body.locals[id.0 as usize]
                    .syntax
                    .is_some_and(|syntax| syntax.modifiers.has("const") || syntax.modifiers.has("let"));
                self.checker.context.body.constants.extend(value.filter(|_| is_const).map(|value| (id, value)));
                StmtKind::Declare(id, value)
            }
            StmtKind::Bind(id, place) => {
                let place = self.expr(place, Access::Write);
                StmtKind::Bind(self.declared(id), place)
            }
            StmtKind::Block(statements) => StmtKind::Block(self.block(statements)),
            StmtKind::Labelled(label, statements) => StmtKind::Labelled(label, self.block(statements)),
            StmtKind::If(branch) => {
                let condition = self.value(branch.condition);
                if let Some(known) = condition.as_constant() {
                    return StmtKind::Block(self.block(if known.to_bool() { branch.then } else { branch.otherwise }));
                }
                let copy =
                    If { condition, then: self.block(branch.then), otherwise: self.block(branch.otherwise), ..*branch };
                StmtKind::If(self.checker.alloc(copy))
            }
            StmtKind::Loop(repeat) => {
                let condition = repeat.condition.map(|condition| self.value(condition));
                let (body, step) = (self.block(repeat.body), repeat.step.map(|step| self.value(step)));
                let hint = if let Hint::Unroll(Some(count)) = repeat.hint {
                    Hint::Unroll(Some(self.ty(count)))
                } else {
                    repeat.hint
                };
                StmtKind::Loop(self.checker.alloc(Loop { condition, body, step, hint, ..*repeat }))
            }
            StmtKind::Switch(switch) => {
                let selector = self.value(switch.selector);
                if let Some(known) = selector.as_constant().filter(|_| !self.arguments.is_empty()) {
                    return self.taken_cases(switch, known);
                }
                let cases: Vec<_> = switch
                    .cases
                    .iter()
                    .map(|case| Case { values: self.values(case.values), body: self.block(case.body), ..*case })
                    .collect();
                StmtKind::Switch(self.checker.alloc(Switch { selector, cases: self.checker.slice(&cases), ..*switch }))
            }
            StmtKind::Return(value) => StmtKind::Return(value.map(|value| self.expr(value, self.returned))),
            StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Discard => kind,
        }
    }

    /// What runs of a switch whose selector is known.
    fn taken_cases(&mut self, switch: &Switch<'a>, selector: Constant) -> StmtKind<'a> {
        let matches =
            |case: &Case<'a>| self.values(case.values).iter().any(|value| value.as_constant() == Some(selector));
        let first = switch.cases.iter().position(matches).or(switch.cases.iter().position(|case| case.is_default));
        let (skipped, taken) = switch.cases.split_at(first.unwrap_or(switch.cases.len()));
        let declared = skipped.iter().flat_map(|case| case.body).filter_map(|statement| match statement.kind {
            StmtKind::Declare(id, _) => Some(Stmt { kind: StmtKind::Declare(id, None), ..*statement }),
            _ => None,
        });
        let statements: Vec<_> = declared.chain(taken.iter().flat_map(|case| case.body).copied()).collect();
        StmtKind::Labelled(switch.label, self.block(self.checker.slice(&statements)))
    }

    fn declared(&mut self, id: LocalId) -> LocalId {
        let Some(&source) = self
            .source
            .and_then(|source| source.locals.get(id.0 as usize))
            .filter(|_| self.checker.relations.pack_position.is_some())
        else {
            return id;
        };
        let ty = self.ty(source.ty);
        let fresh = self.checker.new_local(ty, source.syntax);
        self.renamed.insert(id, fresh);
        fresh
    }

    pub fn value(&mut self, source: &'a Expr<'a>) -> &'a Expr<'a> {
        self.expr(source, Access::Read)
    }

    pub fn values(&mut self, sources: &[&'a Expr<'a>]) -> &'a [&'a Expr<'a>] {
        let arena = self.checker.arena;
        arena.alloc_slice_fill_iter(sources.iter().map(|source| self.value(source)))
    }

    pub fn expr(&mut self, source: &'a Expr<'a>, access: Access) -> &'a Expr<'a> {
        use ExprKind::*;
        let (ty, span) = (self.ty(source.ty), source.span);
        let kind = match source.kind {
            Constant(_) if ty == source.ty => return self.checker.settled(source),
            Constant(_) | String(_) => source.kind,
            Zero => return self.checker.zero(ty, span),
            Local(id) if let Some((_, value)) = self.fixed.iter().find(|(fixed, _)| *fixed == id) => {
                return self.checker.moved_to(value, span);
            }
            Local(_) if self.renamed.is_empty() && ty == source.ty && !ty.is_dynamic() => return source,
            Local(id) => return self.local(id, source, ty),
            Global(variable) => return self.global(variable, source),
            Field(whole, position) => Field(self.expr(whole, access), position),
            Index(whole, index) => match self.expr(whole, access) {
                scalar if scalar.ty.as_scalar().is_some() => return scalar,
                whole => Index(whole, self.value(index)),
            },
            Swizzle(whole, components) => Swizzle(self.expr(whole, access), components),
            MatrixSwizzle(whole, components) => MatrixSwizzle(self.expr(whole, access), components),
            Bits(word, offset, width) => Bits(self.expr(word, access), offset, width),
            Deref(pointer) => Deref(self.value(pointer)),
            AddressOf(place) => AddressOf(self.expr(place, Access::Address)),
            Offset(pointer, count) => Offset(self.value(pointer), self.value(count)),
            Accessor(accessor) => Accessor(self.accessor(accessor, access, span)),
            Unary(op, operand) => {
                let operand = self.value(operand);
                return self.checker.unary_node(op, operand, span);
            }
            Binary(op, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                return self.checker.binary_node(op, left, right, ty, span);
            }
            Conditional(condition, then, otherwise) => match self.value(condition) {
                &Expr { kind: Constant(known), .. } => {
                    return self.value(if known.to_bool() { then } else { otherwise });
                }
                condition => Conditional(condition, self.value(then), self.value(otherwise)),
            },
            Select(condition, then, otherwise) => {
                Select(self.value(condition), self.value(then), self.value(otherwise))
            }
            Assign(place, value) => Assign(self.expr(place, Access::Write), self.value(value)),
            Convert(operand) => return self.converted(operand, source),
            Construct(parts) => return self.construct(parts, ty, span),
            Call(&callee, arguments) => return self.call(callee, arguments, ty, span),
            Instruction(name, operands) => Instruction(name, self.values(operands)),
            Asm(instructions) => {
                let copies: Vec<_> = instructions.iter().map(|instruction| self.instruction(instruction)).collect();
                Asm(self.checker.slice(&copies))
            }
            Block(statements, last) => Block(self.block(statements), last.map(|last| self.expr(last, access))),
            Pending(pending) => return self.pending(*pending, ty, span, access),
        };
        self.checker.alloc(Expr { kind, ty, ..*source })
    }

    /// Generic sizes may turn out not to fit, which a cast reports.
    fn converted(&mut self, operand: &'a Expr<'a>, source: &Expr<'a>) -> &'a Expr<'a> {
        // A literal keeps its 64 bits until the type is known.
        let copy = if operand.is_literal() && operand.as_constant().is_some() { operand } else { self.value(operand) };
        let ty = self.ty(source.ty);
        let was_generic = source.ty.is_generic() || operand.ty.is_generic();
        if was_generic && copy.ty != ty {
            self.checker.cast(copy, ty, self.checker.blamed(source.span))
        } else {
            self.checker.convert(copy, ty)
        }
    }

    fn global(&mut self, variable: DeclRef<'a>, source: &'a Expr<'a>) -> &'a Expr<'a> {
        let target = self.checker.substitute_reference(variable, self.arguments);
        if variable.is_generic() { self.checker.global(target, source.span) } else { source }
    }

    /// A local of interface type may be stored as the type that it is known to hold.
    fn local(&mut self, id: LocalId, source: &'a Expr<'a>, ty: Ty<'a>) -> &'a Expr<'a> {
        let id = self.renamed.get(&id).copied().unwrap_or(id);
        let stored = self.checker.context.body.locals.get(id.0 as usize).map_or(ty, |local| local.ty);
        let copy = self.checker.alloc(Expr { kind: ExprKind::Local(id), ty: stored, ..*source });
        if ty.is_dynamic() { self.checker.concrete_cast(copy, ty, source.span) } else { copy }
    }

    fn construct(&mut self, parts: &'a [&'a Expr<'a>], ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        let copies = self.values(parts);
        let mut prelude = Prelude::new();
        let whole = match ty.kind() {
            TyKind::Tuple(_) | TyKind::Pack(_) => {
                let members = self.checker.spread_packs(copies, &mut prelude);
                self.checker.construct(ty, members, span)
            }
            TyKind::Vector(..) if !self.arguments.is_empty() => {
                self.checker.construct_numeric(ty, copies, self.checker.blamed(span))
            }
            _ => self.checker.node(ExprKind::Construct(copies), ty, span),
        };
        self.checker.after(&prelude, whole)
    }

    fn call(&mut self, callee: DeclRef<'a>, arguments: &'a [&'a Expr<'a>], ty: Ty<'a>, span: Span) -> &'a Expr<'a> {
        let callee = self.checker.substitute_reference(callee, self.arguments);
        let arguments = self.arguments_of(callee, arguments);
        if let Some(instruction) = self.checker.row_instruction(callee, arguments, ty, span) {
            return instruction;
        }
        self.known_call(callee, arguments, ty, span)
            .unwrap_or_else(|| self.checker.node(ExprKind::Call(self.checker.alloc(callee), arguments), ty, span))
    }

    fn arguments_of(&mut self, callee: DeclRef<'a>, arguments: &'a [&'a Expr<'a>]) -> &'a [&'a Expr<'a>] {
        let parameters = if arguments.is_empty() { &[] } else { self.checker.signature(callee).parameters };
        let copy = |(parameter, &argument): (&Parameter<'a>, &&'a Expr<'a>)| {
            let access = match parameter.direction {
                Direction::Ref => Access::Address,
                Direction::Out | Direction::InOut => Access::Write,
                Direction::ConstRef if argument.is_mutable() && self.checker.rules().mutable_this => Access::Write,
                Direction::ConstRef | Direction::In => Access::Read,
            };
            self.expr(argument, access)
        };
        let copies: Exprs<'a> = parameters.iter().zip(arguments).map(copy).collect();
        self.checker.slice(&copies)
    }

    /// Keeps only the accessors that this use calls.
    fn accessor(&mut self, source: &'a Accessor<'a>, access: Access, span: Span) -> &'a Accessor<'a> {
        let kept = match (access, *source) {
            (Access::Read, Accessor { get: Some(get), .. }) => [Some(get), None, None],
            (Access::Write, Accessor { set: Some(set), get, reference, .. }) => {
                [get, Some(set), reference.filter(|_| get.is_none())]
            }
            (_, Accessor { reference: Some(reference), .. }) => [None, None, Some(reference)],
            (Access::Read, _) => {
                self.checker.error(codes::IMMUTABLE, self.checker.blamed(span), "this can be written, but not read");
                [None, source.set, None]
            }
            _ => [source.get, source.set, None],
        };
        let [get, set, reference] =
            kept.map(|accessor| accessor.map(|accessor| self.checker.substitute_reference(accessor, self.arguments)));
        let arguments = set.or(reference).or(get).map_or(&[][..], |callee| self.arguments_of(callee, source.arguments));
        self.checker.alloc(Accessor { get, set, reference, arguments })
    }

    fn instruction(&mut self, source: &'a AsmInstruction<'a>) -> AsmInstruction<'a> {
        let operands: Vec<_> = source.operands.iter().map(|&operand| self.operand(operand)).collect();
        AsmInstruction {
            result_type: source.result_type.map(|operand| self.operand(operand)),
            operands: self.checker.slice(&operands),
            ..*source
        }
    }

    fn operand(&mut self, source: AsmOperand<'a>) -> AsmOperand<'a> {
        match source {
            AsmOperand::Value(value) => AsmOperand::Value(self.value(value)),
            AsmOperand::Immediate(value) => {
                let value = self.value(value);
                AsmOperand::Immediate(self.checker.fold(value).unwrap_or(value))
            }
            AsmOperand::Address(place) => AsmOperand::Address(self.expr(place, Access::Address)),
            AsmOperand::Mask(parts) => {
                let parts: Vec<_> = parts.iter().map(|&part| self.operand(part)).collect();
                AsmOperand::Mask(self.checker.slice(&parts))
            }
            AsmOperand::Type(ty) => AsmOperand::Type(self.ty(ty)),
            AsmOperand::Builtin(name, ty) => AsmOperand::Builtin(name, self.ty(ty)),
            other => other,
        }
    }
}

fn always_jumps(statement: &Stmt<'_>) -> bool {
    match statement.kind {
        StmtKind::Return(_) | StmtKind::Break(_) => true,
        StmtKind::Block(statements) => statements.last().is_some_and(always_jumps),
        _ => false,
    }
}
