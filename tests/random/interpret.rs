//! Works out what a program must write.

use crate::program::*;
use std::collections::HashMap;

pub fn run(program: &Program) -> Vec<u32> {
    let mut machine = Machine { program, variables: HashMap::from([(INPUT, program.input.1.clone())]), hash: 0 };
    for global in &program.globals {
        let first = machine.value(&global.first);
        machine.variables.insert(global.variable, first);
    }
    let result = machine.call(program.functions.len() - 1, Vec::new());
    machine.record(&result);
    let hash = machine.hash;
    [hash].into_iter().chain(program.outputs.iter().map(|output| number(&machine.value(output)) as u32)).collect()
}

/// Nothing recurs, so one table serves all functions.
struct Machine<'m> {
    program: &'m Program,
    variables: HashMap<Variable, Value>,
    hash: u32,
}

enum Jump {
    Break,
    Continue,
    Return(Value),
}

/// A place whose indices are known: the path to a value, and which of its components are meant.
struct Address {
    variable: Variable,
    path: Vec<usize>,
    components: Option<Vec<usize>>,
}

fn number(value: &Value) -> i64 {
    let &Value::Number(number) = value else { panic!("{value:?} is no number") };
    number
}

fn parts(value: &Value) -> &[Value] {
    let Value::Parts(parts) = value else { panic!("{value:?} has no parts") };
    parts
}

fn zip(left: &Value, right: &Value, combine: &impl Fn(i64, i64) -> i64) -> Value {
    match left {
        &Value::Number(left) => Value::Number(combine(left, number(right))),
        Value::Parts(lefts) => {
            Value::Parts(lefts.iter().zip(parts(right)).map(|(left, right)| zip(left, right, combine)).collect())
        }
    }
}

fn scalar_of(ty: &Type) -> Scalar {
    if let &Type::Scalar(scalar) = ty { scalar } else { scalar_of(&ty.parts()[0]) }
}

fn operate(operator: Operator, scalar: Scalar, left: i64, right: i64) -> i64 {
    let widen = |number: i64| {
        if let Scalar::Int { is_signed: false, .. } = scalar { i128::from(number as u64) } else { i128::from(number) }
    };
    let (a, b, small) = (widen(left), widen(right), i128::from(right & 15));
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a.wrapping_mul(b),
        Operator::Divide => a / (small + 1),
        Operator::Remainder => a % (small + 1),
        Operator::And => a & b,
        Operator::Or => a | b,
        Operator::Xor => a ^ b,
        Operator::ShiftLeft => a << small,
        Operator::ShiftRight => a >> small,
        Operator::Min => a.min(b),
        Operator::Max => a.max(b),
        Operator::Less => (a < b).into(),
        Operator::Equal => (a == b).into(),
    };
    scalar.wrap(result as i64)
}

impl Machine<'_> {
    fn record(&mut self, value: &Value) {
        self.hash = self.hash.wrapping_mul(31).wrapping_add(number(value) as u32);
    }

    fn address(&mut self, place: &Place) -> Address {
        let mut address = Address { variable: place.variable, path: Vec::new(), components: None };
        for step in &place.steps {
            let chosen = match step {
                &Step::Member(index) => vec![index],
                Step::Index(index, length) => vec![number(&self.value(index)) as usize % length],
                Step::Swizzle(chosen) => chosen.clone(),
            };
            let earlier = address.components.take();
            match chosen
                .iter()
                .map(|&index| earlier.as_ref().map_or(index, |earlier| earlier[index]))
                .collect::<Vec<_>>()
            {
                one if one.len() == 1 => address.path.extend(one),
                several => address.components = Some(several),
            }
        }
        address
    }

    fn read(&self, address: &Address) -> Value {
        let whole = address.path.iter().fold(&self.variables[&address.variable], |value, &index| &parts(value)[index]);
        address.components.as_ref().map_or(whole.clone(), |chosen| {
            Value::Parts(chosen.iter().map(|&index| parts(whole)[index].clone()).collect())
        })
    }

    fn write(&mut self, address: &Address, value: Value) {
        fn part(value: &mut Value, index: usize) -> &mut Value {
            let Value::Parts(parts) = value else { panic!("a number has no parts") };
            &mut parts[index]
        }
        let whole = address.path.iter().copied().fold(self.variables.get_mut(&address.variable).unwrap(), part);
        match &address.components {
            Some(chosen) => {
                chosen.iter().zip(parts(&value)).for_each(|(&index, new)| *part(whole, index) = new.clone())
            }
            None => *whole = value,
        }
    }

    fn is_true(&mut self, condition: &Expr) -> bool {
        number(&self.value(condition)) != 0
    }

    fn binary(&mut self, operator: Operator, left: &Value, right: &Expr) -> Value {
        zip(left, &self.value(right), &|a, b| operate(operator, scalar_of(&right.ty), a, b))
    }

    fn value(&mut self, expr: &Expr) -> Value {
        let scalar = scalar_of(&expr.ty);
        let map =
            |value: Value, change: &dyn Fn(i64) -> i64| zip(&value, &value, &|number, _| scalar.wrap(change(number)));
        match &*expr.kind {
            &ExprKind::Literal(number) => Value::Number(number),
            ExprKind::Read(place) => {
                let address = self.address(place);
                self.read(&address)
            }
            ExprKind::Not(operand) => {
                map(self.value(operand), &|number| if scalar == Scalar::Bool { number ^ 1 } else { !number })
            }
            ExprKind::Binary(operator, left, right) => {
                let left = self.value(left);
                self.binary(*operator, &left, right)
            }
            ExprKind::Convert(operand) => map(self.value(operand), &|number| number),
            ExprKind::Construct(parts) => Value::Parts(parts.iter().map(|part| self.value(part)).collect()),
            ExprKind::Conditional(condition, then, otherwise) | ExprKind::Generic(condition, then, otherwise) => {
                if self.is_true(condition) { self.value(then) } else { self.value(otherwise) }
            }
            ExprKind::Dispatch(condition, left, right) => {
                let (operator, left) =
                    (if self.is_true(condition) { Operator::Add } else { Operator::Xor }, self.value(left));
                self.binary(operator, &left, right)
            }
            ExprKind::Transform(matrix, vector) => {
                let (matrix, vector) = (self.value(matrix), self.value(vector));
                let dot = |row: &Value| {
                    parts(&zip(row, &vector, &i64::wrapping_mul)).iter().map(number).fold(0, i64::wrapping_add)
                };
                Value::Parts(parts(&matrix).iter().map(|row| Value::Number(scalar.wrap(dot(row)))).collect())
            }
            ExprKind::Call(callee, arguments) => {
                let arguments = arguments.iter().map(|argument| self.value(argument)).collect();
                self.call(*callee, arguments)
            }
        }
    }

    fn call(&mut self, callee: usize, arguments: Vec<Value>) -> Value {
        let function = &self.program.functions[callee];
        self.variables.extend(function.parameters.iter().map(|parameter| parameter.0).zip(arguments));
        let Err(Jump::Return(result)) = self.block(&function.body) else { panic!("a function ends with a return") };
        result
    }

    fn block(&mut self, block: &[Stmt]) -> Result<(), Jump> {
        block.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Stmt) -> Result<(), Jump> {
        match statement {
            Stmt::Declare(variable, first) => {
                let first = self.value(first);
                self.variables.insert(*variable, first);
            }
            Stmt::Assign(place, value) => {
                let (address, value) = (self.address(place), self.value(value));
                self.write(&address, value);
            }
            Stmt::AddAssign(place, value) => {
                let address = self.address(place);
                let sum = self.binary(Operator::Add, &self.read(&address), value);
                self.write(&address, sum);
            }
            Stmt::Record(value) => {
                let value = self.value(value);
                self.record(&value);
            }
            Stmt::If(condition, then, otherwise) => {
                return if self.is_true(condition) { self.block(then) } else { self.block(otherwise) };
            }
            Stmt::Loop(form, counter, trips, body) => return self.repeat(*form, *counter, trips, body),
            Stmt::Switch(selector, cases) => {
                let selector = number(&self.value(selector));
                let find = |wanted| cases.iter().position(|(value, _)| *value == wanted);
                let first = find(Some(selector)).or(find(None)).unwrap_or(cases.len());
                let outcome = cases[first..].iter().try_for_each(|(_, body)| self.block(body));
                return if let Err(Jump::Break) = outcome { Ok(()) } else { outcome };
            }
            Stmt::Call(result, callee, arguments) => self.call_statement(*result, *callee, arguments),
            Stmt::Break => return Err(Jump::Break),
            Stmt::Continue => return Err(Jump::Continue),
            Stmt::Return(value) => return Err(Jump::Return(self.value(value))),
        }
        Ok(())
    }

    fn repeat(&mut self, form: LoopForm, counter: Variable, trips: &Expr, body: &[Stmt]) -> Result<(), Jump> {
        for trip in 0..number(&self.value(trips)).max((form == LoopForm::DoWhile).into()) {
            self.variables.insert(counter, Value::Number(trip));
            match self.block(body) {
                Ok(()) | Err(Jump::Continue) => {}
                Err(Jump::Break) => break,
                returned => return returned,
            }
        }
        Ok(())
    }

    fn call_statement(&mut self, result: Variable, callee: usize, arguments: &[Argument]) {
        let (mut values, mut copied) = (Vec::new(), Vec::new());
        for (argument, parameter) in arguments.iter().zip(&self.program.functions[callee].parameters) {
            match argument {
                Argument::In(value) => values.push(self.value(value)),
                Argument::InOut(place) => {
                    let address = self.address(place);
                    values.push(self.read(&address));
                    copied.push((address, parameter.0));
                }
            }
        }
        let value = self.call(callee, values);
        copied.into_iter().for_each(|(address, parameter)| self.write(&address, self.variables[&parameter].clone()));
        self.variables.insert(result, value);
    }
}
