//! Makes a program from a seed.

use crate::layout::Layout;
use crate::program::*;
use crate::random::Random;

const MOST_LOOP_DEPTH: usize = 2;

#[derive(Clone)]
struct Declared {
    variable: Variable,
    ty: Type,
    is_writable: bool,
    is_global: bool,
}

/// What the statement being made is inside of.
#[derive(Clone, Default)]
struct Context {
    depth: usize,
    loops: usize,
    can_break: bool,
    is_pure: bool,
    result: Option<Type>,
}

struct Generator {
    random: Random,
    structs: Vec<Type>,
    functions: Vec<Function>,
    scope: Vec<Declared>,
    variables: usize,
    /// Calls are rationed, since each multiplies the work of those around it.
    calls_left: usize,
}

pub fn program(seed: u64) -> Program {
    let mut generator = Generator {
        random: Random(seed),
        structs: Vec::new(),
        functions: Vec::new(),
        scope: Vec::new(),
        variables: 0,
        calls_left: 0,
    };
    let is_slang = seed % 2 == 1;
    let home = generator
        .random
        .pick(&[Home::Constants, Home::Structured, Home::Writable, Home::Pointer][..3 + usize::from(is_slang)]);
    let layout = if home == Home::Pointer {
        Layout::Scalar
    } else {
        generator.random.pick(&[Layout::Standard, Layout::Scalar, Layout::DirectX])
    };
    let input_type = generator.new_struct(2, true);
    let input = (input_type.clone(), generator.value(&input_type));
    generator.declare(input_type, matches!(home, Home::Writable | Home::Pointer), true);
    let globals = (0..generator.random.between(1, 3)).map(|_| generator.global()).collect();
    let count = generator.random.between(2, 5);
    (1..=count).for_each(|number| generator.function(number == count));
    let mut outputs = Vec::new();
    for declared in &generator.scope {
        scalars_of(Place { variable: declared.variable, steps: Vec::new() }, &declared.ty, &mut outputs);
    }
    let Generator { mut random, structs, functions, .. } = generator;
    Program { is_slang, layout, is_row_major: random.one_in(2), home, structs, input, globals, functions, outputs }
}

fn expr(ty: &Type, kind: ExprKind) -> Expr {
    Expr { ty: ty.clone(), kind: Box::new(kind) }
}

fn uint(number: usize) -> Expr {
    expr(&Type::Scalar(UINT), ExprKind::Literal(number as i64))
}

fn scalars_of(place: Place, ty: &Type, outputs: &mut Vec<Expr>) {
    let parts = ty.parts();
    if parts.is_empty() {
        return outputs.push(convert(expr(ty, ExprKind::Read(place)), UINT));
    }
    for (index, part) in parts.iter().enumerate() {
        let step =
            if matches!(ty, Type::Struct(..)) { Step::Member(index) } else { Step::Index(uint(index), parts.len()) };
        scalars_of(
            Place { variable: place.variable, steps: [place.steps.clone(), vec![step]].concat() },
            part,
            outputs,
        );
    }
}

/// A float reaches other integer types through `int`, since a negative one has no unsigned value.
fn convert(mut value: Expr, target: Scalar) -> Expr {
    let (source, count) = value.ty.as_vector().unwrap();
    if source != INT && (source == Scalar::Float || target == Scalar::Float) {
        value = expr(&Type::vector(INT, count), ExprKind::Convert(value));
    }
    expr(&Type::vector(target, count), ExprKind::Convert(value))
}

/// Types and variables.
impl Generator {
    fn scalar(&mut self, is_stored: bool) -> Scalar {
        if !is_stored && self.random.one_in(4) {
            return Scalar::Int { bits: self.random.pick(&[16, 64]), is_signed: self.random.one_in(2) };
        }
        self.random.pick(&[UINT, UINT, INT, INT, Scalar::Float, Scalar::Float, Scalar::Bool])
    }

    /// A type that `is_stored` can lie in the input buffer.
    fn ty(&mut self, depth: usize, is_stored: bool) -> Type {
        match self.random.below(if depth == 0 { 6 } else { 10 }) {
            0..3 => Type::Scalar(self.scalar(is_stored)),
            3..5 => Type::Vector(self.scalar(is_stored), self.random.between(2, 4)),
            5 => {
                let scalar = if is_stored { Scalar::Float } else { self.random.pick(&[Scalar::Float, INT]) };
                Type::Matrix(scalar, self.random.between(2, 4), self.random.between(2, 4))
            }
            6..8 => Type::Array(Box::new(self.ty(depth - 1, is_stored)), self.random.between(1, 4)),
            8 if !is_stored && !self.structs.is_empty() => self.random.pick(&self.structs),
            _ => self.new_struct(depth - 1, is_stored),
        }
    }

    fn new_struct(&mut self, depth: usize, is_stored: bool) -> Type {
        let members = (0..self.random.between(2, 4)).map(|_| self.ty(depth, is_stored)).collect();
        self.structs.push(Type::Struct(self.structs.len(), members));
        self.structs[self.structs.len() - 1].clone()
    }

    /// SPIR-V has arrays as results, but HLSL has no plain way to write them.
    fn result_type(&mut self) -> Type {
        match self.ty(1, false) {
            Type::Array(element, _) => *element,
            other => other,
        }
    }

    fn value(&mut self, ty: &Type) -> Value {
        match *ty {
            Type::Scalar(scalar) => Value::Number(self.number(scalar)),
            _ => Value::Parts(ty.parts().iter().map(|part| self.value(part)).collect()),
        }
    }

    fn number(&mut self, scalar: Scalar) -> i64 {
        let any = self.random.bits() as i64;
        scalar.wrap(if scalar == Scalar::Bool {
            any & 1
        } else {
            self.random.pick(&[0, 1, -1, any % 8, any % 100, any, any])
        })
    }

    fn declare(&mut self, ty: Type, is_writable: bool, is_global: bool) -> Variable {
        self.scope.push(Declared { variable: self.variables, ty, is_writable, is_global });
        self.variables += 1;
        self.variables - 1
    }

    fn global(&mut self) -> Global {
        let ty = self.ty(2, false);
        let first = self.expr(&ty, 1);
        Global { variable: self.declare(ty, true, true), first, is_shared: self.random.one_in(3) }
    }

    /// A random part of a variable, reached by random steps for as long as `goes_on` says so.
    fn place(
        &mut self,
        declared: &Declared,
        depth: usize,
        goes_on: impl Fn(&mut Self, &Type) -> bool,
    ) -> (Place, Type) {
        let (mut ty, mut steps) = (declared.ty.clone(), Vec::new());
        while !ty.parts().is_empty() && goes_on(self, &ty) {
            let (parts, index) = (ty.parts(), self.random.below(ty.parts().len()));
            let (step, part) = match ty {
                Type::Struct(..) => (Step::Member(index), parts[index].clone()),
                Type::Vector(scalar, count) if self.random.one_in(2) => {
                    (Step::Swizzle(self.random.shuffled(count)[..=index].to_vec()), Type::vector(scalar, index + 1))
                }
                _ if depth > 0 && self.random.one_in(2) => {
                    (Step::Index(self.expr(&Type::Scalar(UINT), depth - 1), parts.len()), parts[0].clone())
                }
                _ => (Step::Index(uint(index), parts.len()), parts[0].clone()),
            };
            steps.push(step);
            ty = part;
        }
        (Place { variable: declared.variable, steps }, ty)
    }

    fn place_of_type(&mut self, ty: &Type, candidates: &[Declared], depth: usize) -> Option<Place> {
        (0..6).take_while(|_| !candidates.is_empty()).find_map(|_| {
            let declared = self.random.pick(candidates);
            let (place, found) = self.place(&declared, depth, |_, part| part != ty);
            (found == *ty).then_some(place)
        })
    }
}

/// Expressions.
impl Generator {
    fn expr(&mut self, ty: &Type, depth: usize) -> Expr {
        let choice = if depth == 0 { 0 } else { self.random.below(12) };
        let inner = depth.saturating_sub(1);
        let kind = match (choice, ty) {
            (0..3, _)
                if !self.random.one_in(6)
                    && let Some(place) = self.place_of_type(ty, &self.scope.clone(), inner) =>
            {
                ExprKind::Read(place)
            }
            (3, _) if let Some(call) = self.pure_call(ty, inner) => call,
            (_, Type::Array(..)) => ExprKind::Construct(ty.parts().iter().map(|part| self.expr(part, inner)).collect()),
            (4, _) if ty.as_vector().is_some() => {
                ExprKind::Conditional(self.condition(inner), self.expr(ty, inner), self.expr(ty, inner))
            }
            (4 | 5, _) => ExprKind::Generic(self.condition(inner), self.expr(ty, inner), self.expr(ty, inner)),
            (6, Type::Scalar(UINT)) => {
                ExprKind::Dispatch(self.condition(inner), self.expr(ty, inner), self.expr(ty, inner))
            }
            (6, &Type::Vector(scalar @ (Scalar::Float | INT), rows)) => {
                let columns = self.random.between(2, 4);
                ExprKind::Transform(
                    self.expr(&Type::Matrix(scalar, rows, columns), inner),
                    self.expr(&Type::Vector(scalar, columns), inner),
                )
            }
            (7, _) if let Some((scalar, count)) = ty.as_vector() => {
                let source = Type::vector(self.scalar(false), count);
                return convert(self.expr(&source, inner), scalar);
            }
            (8.., _) if let Some((scalar, count)) = ty.as_vector() => self.operation(scalar, count, inner),
            (8.., Type::Matrix(..)) => ExprKind::Binary(
                self.random.pick(&[Operator::Add, Operator::Multiply]),
                self.expr(ty, inner),
                self.expr(ty, inner),
            ),
            (_, &Type::Scalar(scalar)) => ExprKind::Literal(self.number(scalar)),
            _ => ExprKind::Construct(ty.parts().iter().map(|part| self.expr(part, inner)).collect()),
        };
        expr(ty, kind)
    }

    fn operation(&mut self, scalar: Scalar, count: usize, depth: usize) -> ExprKind {
        use Operator::*;
        let mut operands = Type::vector(scalar, count);
        let operator = match scalar {
            Scalar::Float => self.random.pick(&[Add, Subtract, Multiply, Min, Max]),
            _ if self.random.one_in(8) => return ExprKind::Not(self.expr(&operands, depth)),
            Scalar::Bool if count == 1 && self.random.one_in(3) => self.random.pick(&[And, Or]),
            Scalar::Bool => {
                operands = Type::vector(self.random.pick(&[INT, UINT, Scalar::Float]), count);
                self.random.pick(&[Less, Less, Equal])
            }
            _ => self.random.pick(&[
                Add, Add, Subtract, Multiply, Divide, Remainder, And, Or, Xor, ShiftLeft, ShiftRight, Min, Max,
            ]),
        };
        ExprKind::Binary(operator, self.expr(&operands, depth), self.expr(&operands, depth))
    }

    fn condition(&mut self, depth: usize) -> Expr {
        let kind = self.operation(Scalar::Bool, 1, depth);
        expr(&Type::Scalar(Scalar::Bool), kind)
    }

    fn pure_call(&mut self, ty: &Type, depth: usize) -> Option<ExprKind> {
        let callee = self.functions.iter().rposition(|function| function.is_pure && function.result == *ty)?;
        self.calls_left = self.calls_left.checked_sub(1)?;
        let parameters = self.functions[callee].parameters.clone();
        Some(ExprKind::Call(callee, parameters.iter().map(|(_, ty, _)| self.expr(ty, depth)).collect()))
    }

    fn reduced(&mut self, modulus: usize) -> Expr {
        let ty = Type::Scalar(UINT);
        // `Remainder` divides by one more than its right operand.
        expr(&ty, ExprKind::Binary(Operator::Remainder, self.expr(&ty, 2), uint(modulus - 1)))
    }
}

/// Statements and functions.
impl Generator {
    fn function(&mut self, is_last: bool) {
        let (outer, is_pure) = (self.scope.len(), !is_last && self.random.one_in(3));
        let parameter = |_| {
            let ty = self.ty(1, false);
            (self.declare(ty.clone(), true, false), ty, !is_pure && self.random.one_in(2))
        };
        let parameters = (0..if is_last { 0 } else { 2 }).map(parameter).collect();
        let result = if is_last { Type::Scalar(UINT) } else { self.result_type() };
        self.calls_left = if is_last { 5 } else { 2 };
        let context = Context { is_pure, result: Some(result.clone()), ..Context::default() };
        let mut body: Vec<Stmt> = (0..self.random.between(3, 8)).flat_map(|_| self.statement(&context)).collect();
        body.push(Stmt::Return(self.expr(&result, 2)));
        self.scope.truncate(outer);
        self.functions.push(Function { parameters, result, body, is_pure, is_kept: self.random.one_in(3) });
    }

    fn block(&mut self, context: &Context) -> Vec<Stmt> {
        let (outer, context) = (self.scope.len(), Context { depth: context.depth + 1, ..context.clone() });
        let mut block: Vec<Stmt> = (0..self.random.below(4)).flat_map(|_| self.statement(&context)).collect();
        block.extend(self.random.one_in(3).then(|| self.jump(&context)).flatten());
        self.scope.truncate(outer);
        block
    }

    fn jump(&mut self, context: &Context) -> Option<Stmt> {
        match self.random.below(5) {
            0 | 1 => context.can_break.then_some(Stmt::Break),
            2 | 3 => (context.loops > 0).then_some(Stmt::Continue),
            _ => context.result.as_ref().filter(|_| context.depth > 1).map(|ty| Stmt::Return(self.expr(ty, 1))),
        }
    }

    fn statement(&mut self, context: &Context) -> Vec<Stmt> {
        let statement = match self.random.below(if context.depth < 4 { 13 } else { 8 }) {
            0..3 if let Some(assignment) = self.assignment(context) => assignment,
            3..5 if !context.is_pure => Stmt::Record(self.expr(&Type::Scalar(UINT), 3)),
            5 | 6 if !context.is_pure && !self.functions.is_empty() && self.calls_left > 0 => return self.call(),
            8 | 9 => Stmt::If(
                self.condition(2),
                self.block(context),
                if self.random.one_in(2) { self.block(context) } else { Vec::new() },
            ),
            10 | 11 if context.loops < MOST_LOOP_DEPTH => self.repeat(context),
            12 => self.switch(context),
            _ => {
                let ty = self.ty(1, false);
                let first = self.expr(&ty, 2);
                Stmt::Declare(self.declare(ty, true, false), first)
            }
        };
        vec![statement]
    }

    fn assignment(&mut self, context: &Context) -> Option<Stmt> {
        let is_target = |declared: &&Declared| declared.is_writable && !(context.is_pure && declared.is_global);
        let targets: Vec<Declared> = self.scope.iter().filter(is_target).cloned().collect();
        let target = (!targets.is_empty()).then(|| self.random.pick(&targets))?;
        let (place, ty) = self.place(&target, 2, |this, ty| matches!(ty, Type::Array(..)) || !this.random.one_in(3));
        let adds = matches!(ty.as_vector(), Some((Scalar::Int { .. }, _))) && self.random.one_in(2);
        Some(if adds { Stmt::AddAssign(place, self.expr(&ty, 2)) } else { Stmt::Assign(place, self.expr(&ty, 3)) })
    }

    /// Arguments that are `inout` are in different locals, since the dialects differ where they overlap.
    fn call(&mut self) -> Vec<Stmt> {
        self.calls_left -= 1;
        let callee = self.random.below(self.functions.len());
        let mut free: Vec<Declared> =
            self.scope.iter().filter(|declared| declared.is_writable && !declared.is_global).cloned().collect();
        let (mut statements, mut arguments) = (Vec::new(), Vec::new());
        for (_, ty, is_in_out) in self.functions[callee].parameters.clone() {
            if !is_in_out {
                arguments.push(Argument::In(self.expr(&ty, 2)));
                continue;
            }
            let place = self.place_of_type(&ty, &free, 1).unwrap_or_else(|| {
                let first = self.expr(&ty, 1);
                let variable = self.declare(ty, true, false);
                statements.push(Stmt::Declare(variable, first));
                Place { variable, steps: Vec::new() }
            });
            free.retain(|declared| declared.variable != place.variable);
            arguments.push(Argument::InOut(place));
        }
        let result = self.declare(self.functions[callee].result.clone(), true, false);
        statements.push(Stmt::Call(result, callee, arguments));
        statements
    }

    fn repeat(&mut self, context: &Context) -> Stmt {
        let form = self.random.pick(&[LoopForm::For, LoopForm::Unrolled, LoopForm::While, LoopForm::DoWhile]);
        let trips = if form == LoopForm::Unrolled || self.random.one_in(2) {
            uint(self.random.below(5))
        } else {
            self.reduced(5)
        };
        let counter = self.declare(Type::Scalar(UINT), false, false);
        let body = self.block(&Context { loops: context.loops + 1, can_break: true, ..context.clone() });
        self.scope.pop();
        Stmt::Loop(form, counter, trips, body)
    }

    fn switch(&mut self, context: &Context) -> Stmt {
        let (selector, count) = (self.reduced(5), self.random.between(1, 5));
        let context = Context { can_break: true, ..context.clone() };
        let values = self.random.shuffled(5);
        let case = |value: usize| {
            let mut body = self.block(&context);
            body.extend(self.random.one_in(2).then_some(Stmt::Break));
            ((value != 4).then_some(value as i64), body)
        };
        Stmt::Switch(selector, values.into_iter().take(count).map(case).collect())
    }
}
