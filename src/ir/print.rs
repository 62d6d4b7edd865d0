//! Prints the IR, for `--emit ir` and for tests. Values are numbered in the order of the text.

use super::grammar::Kind;
use super::*;
use cranelift_entity::{EntityRef, SecondaryMap};
use std::fmt::{self, Display, Formatter, Write};

impl Display for Module {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for entry in &self.entry_points {
            writeln!(out, "entry {:?} {:?} = {}", entry.model, entry.name, self.function_name(entry.function))?;
        }
        let mut globals = Vec::new();
        let mut text = String::new();
        for (id, function) in self.functions.iter().filter(|(_, function)| function.body.is_some()) {
            let (numbers, labels) = (SecondaryMap::new(), SecondaryMap::new());
            let mut printer = Printer {
                module: self,
                function,
                numbers,
                labels,
                counts: (0, 0),
                globals: &mut globals,
                out: &mut text,
            };
            printer.function(id)?;
        }
        globals.sort();
        globals.dedup();
        for id in globals {
            write!(out, "global {}: {}", self.global_name(id), self.type_name(self.globals[id].ty))?;
            for decoration in &self.globals[id].decorations {
                write!(out, " {}", Kind::Decoration.entry(decoration.kind).map_or("?", |entry| entry.name()))?;
                decoration.operands.iter().try_for_each(|&operand| write!(out, "({})", self.value_name(operand)))?;
            }
            writeln!(out)?;
        }
        out.write_str(&text)
    }
}

impl Module {
    /// A type, briefly.
    pub fn type_name(&self, ty: Type) -> String {
        match &self.types[ty] {
            TypeKind::Void => "void".into(),
            TypeKind::Bool => "bool".into(),
            TypeKind::Int { width, signed } => format!("{}{width}", if *signed { 'i' } else { 'u' }),
            TypeKind::Float { width } => format!("f{width}"),
            TypeKind::Vector { element: part, count } | TypeKind::Matrix { column: part, count } => {
                format!("{}x{count}", self.type_name(*part))
            }
            TypeKind::Array { element, length, stride, .. } => {
                let length = length.map(|length| format!("; {}", self.value_name(length))).unwrap_or_default();
                let stride = stride.map(|stride| format!(" by {stride}")).unwrap_or_default();
                format!("[{}{length}{stride}]", self.type_name(*element))
            }
            TypeKind::Struct(_) => self
                .types
                .as_struct(ty)
                .and_then(|definition| definition.name)
                .map_or("struct", |name| self.text(name))
                .into(),
            TypeKind::Pointer { pointee, storage, .. } => format!("*{storage:?} {}", self.type_name(*pointee)),
            TypeKind::Image(image) => format!("image<{:?}, {}>", image.dim, self.type_name(image.sampled_type)),
            TypeKind::Sampler => "sampler".into(),
            TypeKind::Heap { element, .. } => format!("heap of {}", self.type_name(*element)),
            TypeKind::SampledImage(image) => format!("sampled {}", self.type_name(*image)),
            TypeKind::Other { opcode, .. } => Operation::Unknown(*opcode).to_string(),
        }
    }

    fn function_name(&self, id: FunctionId) -> String {
        format!("@{}.{}", self.functions[id].name.map_or("", |name| self.text(name)), id.index())
    }

    fn global_name(&self, id: GlobalId) -> String {
        self.globals[id].name.map_or_else(|| format!("${}", id.index()), |name| format!("${}", self.text(name)))
    }

    fn value_name(&self, value: Value) -> String {
        match value.kind() {
            ValueKind::Local(local) => format!("{local:?}"),
            ValueKind::Constant(id) => self.constant_name(self.constant(id)),
            ValueKind::Global(id) => self.global_name(id),
            ValueKind::Literal(word) => format!("#{word}"),
            ValueKind::Type(ty) => self.type_name(ty),
            ValueKind::Function(id) => self.function_name(id),
            ValueKind::Text(text) => format!("{:?}", self.text(text)),
        }
    }

    fn constant_name(&self, constant: &Constant) -> String {
        let list = |values: &[Value]| values.iter().map(|&value| self.value_name(value)).collect::<Vec<_>>().join(", ");
        match &constant.kind {
            &ConstantKind::Scalar(bits) => match self.types[constant.ty] {
                TypeKind::Bool => (bits != 0).to_string(),
                TypeKind::Float { width: 16 } => format!("{:?}h", half::f16::from_bits(bits as u16)),
                TypeKind::Float { width: 32 } => format!("{:?}", f32::from_bits(bits as u32)),
                TypeKind::Float { .. } => format!("{:?}l", f64::from_bits(bits)),
                TypeKind::Int { width, signed: true } => ((bits << (64 - width)) as i64 >> (64 - width)).to_string(),
                _ => format!("{bits}u"),
            },
            ConstantKind::Composite(parts) => format!("({})", list(parts)),
            ConstantKind::Null => "null".into(),
            ConstantKind::Undefined => "undefined".into(),
            ConstantKind::Word(word) => format!("#{word}"),
            ConstantKind::Specialization { default, .. } => format!("specialization({})", self.value_name(*default)),
            ConstantKind::Operation { op, operands } => format!("{op:?}({})", list(operands)),
            ConstantKind::Instruction { opcode, operands } => {
                format!("{}({})", Operation::Unknown(*opcode), list(operands))
            }
        }
    }
}

impl Display for Operation {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Operation::Core(op) => Operation::Unknown(op as u32).fmt(out),
            Operation::Glsl(op) => out.write_str(Kind::Glsl.entry(op as u32).map_or("?", |entry| entry.name())),
            Operation::Unknown(opcode) => match Kind::Opcode.entry(opcode) {
                Some(entry) => out.write_str(entry.name()),
                None => write!(out, "Op{opcode}"),
            },
            other => write!(out, "{other:?}"),
        }
    }
}

struct Printer<'p> {
    module: &'p Module,
    function: &'p Function,
    numbers: SecondaryMap<Local, u32>,
    labels: SecondaryMap<Label, u32>,
    /// How many values and labels have been numbered.
    counts: (u32, u32),
    globals: &'p mut Vec<GlobalId>,
    out: &'p mut String,
}

impl Printer<'_> {
    fn function(&mut self, id: FunctionId) -> fmt::Result {
        let parameters = self.define(&self.function.parameters);
        let (name, result) = (self.module.function_name(id), self.module.type_name(self.function.result));
        write!(self.out, "\nfunction {name}({parameters}) -> {result} ")?;
        self.function.body.iter().try_for_each(|&body| self.region(body, 0))?;
        writeln!(self.out)
    }

    fn define(&mut self, locals: &[Local]) -> String {
        let define = |&local: &Local| {
            self.counts.0 += 1;
            self.numbers[local] = self.counts.0;
            format!("%{}: {}", self.counts.0, self.module.type_name(self.function[local].ty))
        };
        locals.iter().map(define).collect::<Vec<_>>().join(", ")
    }

    fn operands(&mut self, values: &[Value]) -> String {
        self.globals.extend(values.iter().filter_map(|value| value.as_global()));
        let name = |&value: &Value| match value.as_local() {
            Some(local) => format!(" %{}", self.numbers[local]),
            None => format!(" {}", self.module.value_name(value)),
        };
        values.iter().map(name).collect::<Vec<_>>().join(",")
    }

    fn region(&mut self, id: RegionId, depth: usize) -> fmt::Result {
        let region = &self.function.regions[id];
        let indent = "  ".repeat(depth + 1);
        writeln!(self.out, "{{")?;
        for &node in &region.nodes {
            self.out.push_str(&indent);
            match node {
                Node::Instruction(local) => self.instruction(local)?,
                Node::Construct(label) => self.construct(label, depth + 1)?,
            }
            self.out.push('\n');
        }
        let ending = match region.ending {
            Ending::Exit(label) => format!("exit L{}", self.labels[label]),
            Ending::Continue(label) => format!("continue L{}", self.labels[label]),
            Ending::Return => "return".into(),
            Ending::Terminate(op) => Operation::Core(op).to_string(),
            Ending::Unreachable => "unreachable".into(),
        };
        let operands = self.operands(&region.operands);
        write!(self.out, "{indent}{ending}{operands}\n{}}}", &indent[2..])
    }

    fn instruction(&mut self, local: Local) -> fmt::Result {
        let instruction = &self.function[local];
        let operands = self.operands(self.function.operands(local));
        if instruction.ty != Type::VOID {
            let result = self.define(&[local]);
            write!(self.out, "{result} = ")?;
        }
        write!(self.out, "{}{operands}", instruction.operation)?;
        instruction.marks.iter_names().try_for_each(|(name, _)| write!(self.out, " [{}]", name.to_lowercase()))
    }

    fn construct(&mut self, label: Label, depth: usize) -> fmt::Result {
        let construct = &self.function.constructs[label];
        self.counts.1 += 1;
        self.labels[label] = self.counts.1;
        let (operands, results) = (self.operands(&construct.operands), self.define(&construct.results));
        let kind = match &construct.kind {
            ConstructKind::If => "if".into(),
            ConstructKind::Switch(cases) => format!("switch {cases:?}"),
            ConstructKind::Loop => format!("loop({})", self.define(&construct.parameters)),
            ConstructKind::Scope => "scope".into(),
        };
        let equals = if results.is_empty() { "" } else { " = " };
        write!(self.out, "{results}{equals}L{}: {kind}{operands}", self.labels[label])?;
        construct.arms.iter().try_for_each(|&arm| {
            self.out.push(' ');
            self.region(arm, depth)
        })
    }
}
