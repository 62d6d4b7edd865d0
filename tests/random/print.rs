//! Writes a program as HLSL or Slang.

use crate::program::*;
use std::fmt::{self, Display, Formatter};

const COMMON_HELPERS: &str = "\
[[vk::binding(0)]] RWStructuredBuffer<uint> output;
static uint hash = 0;
void record(uint value) { hash = hash * 31 + value; }
";

const HLSL_HELPERS: &str = "\
template <typename T> T pick(bool condition, T left, T right) { if (condition) return left; return right; }
struct Sum { uint left; uint with(uint right) { return left + right; } };
struct Mix { uint left; uint with(uint right) { return left ^ right; } };
template <typename T> uint apply(uint left, uint right) { T combiner = { left }; return combiner.with(right); }
uint dispatch(bool adds, uint left, uint right) { return adds ? apply<Sum>(left, right) : apply<Mix>(left, right); }
";

const SLANG_HELPERS: &str = "\
T pick<T>(bool condition, T left, T right) { if (condition) return left; return right; }
interface ICombiner { uint with(uint right); }
struct Sum : ICombiner { uint left; uint with(uint right) { return left + right; } }
struct Mix : ICombiner { uint2 left; uint with(uint right) { return left.y ^ right; } }
ICombiner combiner(bool adds, uint left) { if (adds) return Sum(left); return Mix(uint2(0, left)); }
uint dispatch(bool adds, uint left, uint right) { return combiner(adds, left).with(right); }
";

fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// A declarator: array lengths follow the name.
fn declaration(ty: &Type, name: impl Display) -> String {
    match ty {
        Type::Array(element, length) => declaration(element, format!("{name}[{length}]")),
        _ => format!("{ty} {name}"),
    }
}

impl Display for Program {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{COMMON_HELPERS}{}", if self.is_slang { SLANG_HELPERS } else { HLSL_HELPERS })?;
        let mut text = String::new();
        let mut printer = Printer { program: self, aggregates: Vec::new(), out: &mut text };
        printer.definitions();
        let aggregates = printer.aggregates;
        for ty in &self.structs {
            let members =
                ty.parts().into_iter().enumerate().map(|(index, ty)| declaration(&ty, format!("m{index}")) + "; ");
            writeln!(out, "struct {ty} {{ {}}};", members.collect::<String>())?;
        }
        aggregates.iter().enumerate().try_for_each(|(number, ty)| write_constructor(out, number, ty))?;
        let input = &self.input.0;
        match self.home {
            Home::Constants => {
                writeln!(out, "[[vk::binding(1)]] ConstantBuffer<{input}> input;\n#define v0 (({input})input)")?
            }
            Home::Structured => {
                let buffer = format!("StructuredBuffer<{input}>");
                writeln!(out, "[[vk::binding(1)]] {buffer} input;\nstruct Holder {{ {buffer} buffer; }};")?;
                writeln!(
                    out,
                    "Holder hold({buffer} buffer) {{ Holder holder; holder.buffer = buffer; return holder; }}"
                )?;
                writeln!(out, "#define v0 hold(input).buffer[0]")?;
            }
            Home::Writable => {
                writeln!(out, "[[vk::binding(1)]] RWStructuredBuffer<{input}> input;\n#define v0 input[0]")?
            }
            Home::Pointer => {
                writeln!(out, "[[vk::push_constant]] cbuffer Push {{ {input}* input; }};\n#define v0 (*input)")?
            }
        }
        out.write_str(&text)
    }
}

/// Neither dialect has an expression that makes any struct or array, so each gets a function.
fn write_constructor(out: &mut Formatter<'_>, number: usize, ty: &Type) -> fmt::Result {
    let parts = ty.parts();
    writeln!(out, "typedef {};", declaration(ty, format!("Made{number}")))?;
    let parameters = list(parts.iter().enumerate().map(|(index, part)| declaration(part, format!("p{index}"))));
    let values = list((0..parts.len()).map(|index| format!("p{index}")));
    writeln!(out, "Made{number} make{number}({parameters}) {{ Made{number} made = {{ {values} }}; return made; }}")
}

impl Display for Scalar {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Scalar::Bool => write!(out, "bool"),
            Scalar::Float => write!(out, "float"),
            Scalar::Int { bits: 32, is_signed } => write!(out, "{}int", if is_signed { "" } else { "u" }),
            Scalar::Int { bits, is_signed } => write!(out, "{}int{bits}_t", if is_signed { "" } else { "u" }),
        }
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Type::Scalar(scalar) => write!(out, "{scalar}"),
            Type::Vector(scalar, count) => write!(out, "{scalar}{count}"),
            Type::Matrix(scalar, rows, columns) => write!(out, "{scalar}{rows}x{columns}"),
            Type::Array(element, length) => write!(out, "{element}[{length}]"),
            Type::Struct(number, _) => write!(out, "S{number}"),
        }
    }
}

struct Printer<'p> {
    program: &'p Program,
    /// The structs and arrays that are constructed.
    aggregates: Vec<Type>,
    out: &'p mut String,
}

impl Printer<'_> {
    fn line(&mut self, depth: usize, text: impl Display) {
        *self.out += &format!("{}{text}\n", "    ".repeat(depth));
    }

    fn definitions(&mut self) {
        let program = self.program;
        for global in &program.globals {
            let class = if global.is_shared { "groupshared" } else { "static" };
            self.line(0, format!("{class} {};", declaration(&global.first.ty, format!("v{}", global.variable))));
        }
        for (number, function) in program.functions.iter().enumerate() {
            let parameter = |(variable, ty, is_in_out): &(Variable, Type, bool)| {
                format!("{}{}", if *is_in_out { "inout " } else { "" }, declaration(ty, format!("v{variable}")))
            };
            let (attribute, parameters) =
                (if function.is_kept { "[noinline] " } else { "" }, list(function.parameters.iter().map(parameter)));
            self.block(0, format!("{attribute}{} f{number}({parameters})", function.result), &function.body);
        }
        self.line(0, "[numthreads(1, 1, 1)] void main() {");
        for global in &program.globals {
            let first = self.expr(&global.first);
            self.line(1, format!("v{} = {first};", global.variable));
        }
        self.line(1, format!("record(f{}());\n    output[0] = hash;", program.functions.len() - 1));
        for (index, output) in program.outputs.iter().enumerate() {
            let output = self.expr(output);
            self.line(1, format!("output[{}] = {output};", index + 1));
        }
        self.line(0, "}");
    }

    fn block(&mut self, depth: usize, head: impl Display, body: &[Stmt]) {
        self.line(depth, format!("{head} {{"));
        body.iter().for_each(|statement| self.statement(depth + 1, statement));
        self.line(depth, "}");
    }

    fn statement(&mut self, depth: usize, statement: &Stmt) {
        let text = match statement {
            Stmt::Declare(variable, first) => {
                format!("{} = {};", declaration(&first.ty, format!("v{variable}")), self.expr(first))
            }
            Stmt::Assign(place, value) => format!("{} = {};", self.place(place), self.expr(value)),
            Stmt::AddAssign(place, value) => format!("{} += {};", self.place(place), self.expr(value)),
            Stmt::Record(value) => format!("record({});", self.expr(value)),
            Stmt::If(condition, then, otherwise) => {
                let condition = self.expr(condition);
                self.block(depth, format!("if ({condition})"), then);
                return self.block(depth, "else", otherwise);
            }
            Stmt::Loop(form, counter, trips, body) => {
                return self.repeat(depth, *form, &format!("v{counter}"), trips, body);
            }
            Stmt::Switch(selector, cases) => {
                let selector = self.expr(selector);
                self.line(depth, format!("switch ({selector}) {{"));
                cases.iter().for_each(|(value, body)| {
                    self.block(depth, value.map_or("default:".into(), |value| format!("case {value}:")), body)
                });
                "}".into()
            }
            Stmt::Call(result, callee, arguments) => {
                let arguments = list(arguments.iter().map(|argument| match argument {
                    Argument::In(value) => self.expr(value),
                    Argument::InOut(place) => self.place(place),
                }));
                format!("{} v{result} = f{callee}({arguments});", self.program.functions[*callee].result)
            }
            Stmt::Break => "break;".into(),
            Stmt::Continue => "continue;".into(),
            Stmt::Return(value) => format!("return {};", self.expr(value)),
        };
        self.line(depth, text);
    }

    fn repeat(&mut self, depth: usize, form: LoopForm, counter: &str, trips: &Expr, body: &[Stmt]) {
        let (trips, end) = (self.expr(trips), format!("end_{counter}"));
        self.line(depth, format!("const uint {end} = {trips};"));
        let counted = format!("for (uint {counter} = 0; {counter} < {end}; {counter}++)");
        match form {
            LoopForm::For => self.block(depth, counted, body),
            LoopForm::Unrolled => self.block(
                depth,
                format!("{} {counted}", if self.program.is_slang { "[ForceUnroll]" } else { "[unroll]" }),
                body,
            ),
            LoopForm::While => {
                self.block(depth, format!("uint {counter} = 0xffffffffu; while (++{counter} < {end})"), body)
            }
            LoopForm::DoWhile => {
                self.block(depth, format!("uint {counter} = 0; do"), body);
                self.line(depth, format!("while (++{counter} < {end});"));
            }
        }
    }

    fn place(&mut self, place: &Place) -> String {
        let step = |step: &Step| match step {
            Step::Member(index) => format!(".m{index}"),
            Step::Index(index, length) => format!("[{} % {length}u]", self.expr(index)),
            Step::Swizzle(chosen) => {
                format!(".{}", chosen.iter().map(|&index| &"xyzw"[index..=index]).collect::<String>())
            }
        };
        format!("v{}{}", place.variable, place.steps.iter().map(step).collect::<String>())
    }

    fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> String {
        list(exprs.into_iter().map(|expr| self.expr(expr)))
    }

    fn expr(&mut self, expr: &Expr) -> String {
        let ty = &expr.ty;
        let is_bool = matches!(ty.as_vector(), Some((Scalar::Bool, _)));
        let unreduced = match &*expr.kind {
            ExprKind::Literal(number) if is_bool => return (*number != 0).to_string(),
            ExprKind::Literal(number) if *ty == Type::Scalar(Scalar::Float) => return format!("float({number}.0)"),
            &ExprKind::Literal(number) if number as i32 as i64 == number => return format!("{ty}({number})"),
            &ExprKind::Literal(number) => return format!("{ty}({:#x}ull)", number as u64),
            ExprKind::Read(place) => return self.place(place),
            ExprKind::Construct(parts) if matches!(ty, Type::Struct(..) | Type::Array(..)) => {
                let known = self.aggregates.iter().position(|known| known == ty);
                let number = known.unwrap_or(self.aggregates.len());
                self.aggregates.extend(known.is_none().then(|| ty.clone()));
                return format!("make{number}({})", self.exprs(parts));
            }
            ExprKind::Construct(parts) => return format!("{ty}({})", self.exprs(parts)),
            ExprKind::Conditional(condition, then, otherwise) => {
                return format!("({} ? {} : {})", self.expr(condition), self.expr(then), self.expr(otherwise));
            }
            ExprKind::Generic(condition, then, otherwise) => {
                return format!("pick<{ty}>({})", self.exprs([condition, then, otherwise]));
            }
            ExprKind::Dispatch(condition, left, right) => {
                return format!("dispatch({})", self.exprs([condition, left, right]));
            }
            ExprKind::Call(callee, arguments) => return format!("f{callee}({})", self.exprs(arguments)),
            ExprKind::Not(operand) => format!("{}{}", if is_bool { "!" } else { "~" }, self.expr(operand)),
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right),
            ExprKind::Convert(operand) if matches!(ty.as_vector(), Some((Scalar::Float, _))) => {
                format!("{} % {FLOAT_MODULUS}", self.expr(operand))
            }
            ExprKind::Convert(operand) => self.expr(operand),
            ExprKind::Transform(matrix, vector) => format!("mul({})", self.exprs([matrix, vector])),
        };
        match ty {
            Type::Scalar(Scalar::Float) | Type::Vector(Scalar::Float, _) | Type::Matrix(Scalar::Float, ..) => {
                format!("({ty}({unreduced}) % float({FLOAT_MODULUS}))")
            }
            _ => format!("{ty}({unreduced})"),
        }
    }

    fn binary(&mut self, operator: Operator, left: &Expr, right: &Expr) -> String {
        let (ty, left, right) = (&left.ty, self.expr(left), self.expr(right));
        let small = format!("{ty}({right} & ({ty})15)");
        let twice = |symbol: &str| symbol.repeat(1 + usize::from(*ty == Type::Scalar(Scalar::Bool)));
        match operator {
            Operator::Add => format!("{left} + {right}"),
            Operator::Subtract => format!("{left} - {right}"),
            Operator::Multiply => format!("{left} * {right}"),
            Operator::Divide => format!("{left} / {ty}({small} + ({ty})1)"),
            Operator::Remainder => format!("{left} % {ty}({small} + ({ty})1)"),
            Operator::And => format!("{left} {} {right}", twice("&")),
            Operator::Or => format!("{left} {} {right}", twice("|")),
            Operator::Xor => format!("{left} ^ {right}"),
            Operator::ShiftLeft => format!("{left} << {small}"),
            Operator::ShiftRight => format!("{left} >> {small}"),
            Operator::Min => format!("min({left}, {right})"),
            Operator::Max => format!("max({left}, {right})"),
            Operator::Less => format!("({left}) < ({right})"),
            Operator::Equal => format!("{left} == {right}"),
        }
    }
}
