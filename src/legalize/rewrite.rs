//! Copies a function through the builder, for the rules that replace one instruction by many.

use crate::ir::{Builder, ConstructKind, Ending, Function, Label, Local, Marks, Module, Node, RegionId, Value, Values};
use cranelift_entity::SecondaryMap;

pub trait Rule {
    /// What an instruction of the source becomes, unless it is to be copied as it is.
    fn replace(&mut self, rewriter: &mut Rewriter<'_>, local: Local) -> Option<Value>;

    /// Runs once any value of the source has its copy.
    fn defined(&mut self, _rewriter: &mut Rewriter<'_>, _local: Local) {}
}

pub struct Rewriter<'r> {
    pub builder: Builder,
    pub source: &'r Function,
    values: SecondaryMap<Local, Value>,
    labels: SecondaryMap<Label, Option<Label>>,
}

pub fn rewrite(module: &mut Module, function: &mut Function, rule: &mut impl Rule) {
    let mut builder = Builder::new(std::mem::take(module));
    let suspended = builder.begin_function(function.header());
    let source = &*function;
    let mut rewriter =
        Rewriter { builder, source, values: SecondaryMap::with_default(Value::VOID), labels: SecondaryMap::new() };
    let parameters: Values =
        source.parameters.iter().map(|&parameter| rewriter.builder.add_parameter(source[parameter].ty)).collect();
    rewriter.define(&source.parameters, &parameters, rule);
    source.body.into_iter().for_each(|body| rewriter.region(body, rule));
    let mut builder = rewriter.builder;
    *function = builder.finish_function(suspended);
    *module = builder.module;
}

impl Rewriter<'_> {
    pub fn value(&self, value: Value) -> Value {
        value.as_local().map_or(value, |local| self.values[local])
    }

    fn values(&self, values: &[Value]) -> Values {
        values.iter().map(|&value| self.value(value)).collect()
    }

    fn define(&mut self, locals: &[Local], values: &[Value], rule: &mut impl Rule) {
        for (&local, &value) in locals.iter().zip(values) {
            self.values[local] = value;
            self.source.name_of(local).into_iter().for_each(|name| self.builder.set_name(value, name));
            rule.defined(self, local);
        }
    }

    fn region(&mut self, id: RegionId, rule: &mut impl Rule) {
        let region = &self.source.regions[id];
        for &node in &region.nodes {
            match node {
                _ if !self.builder.is_reachable() => return,
                Node::Instruction(local) => self.instruction(local, rule),
                Node::Construct(label) => self.construct(label, rule),
            }
        }
        let values = self.values(&region.operands);
        self.builder.set_location(region.location);
        match region.ending {
            Ending::Exit(label) => self.builder.exit(self.labels[label].unwrap_or(label), &values),
            Ending::Continue(label) => self.builder.continue_loop(self.labels[label].unwrap_or(label), &values),
            Ending::Return => self.builder.return_value(values.first().copied().unwrap_or(Value::VOID)),
            Ending::Terminate(op) => self.builder.terminate(op, &values),
            Ending::Unreachable => self.builder.unreachable(),
        }
    }

    fn instruction(&mut self, local: Local, rule: &mut impl Rule) {
        let instruction = &self.source[local];
        self.builder.set_location(instruction.location);
        let copy = rule.replace(self, local).unwrap_or_else(|| {
            self.builder.set_marks(instruction.marks);
            let copy =
                self.builder.emit(instruction.operation, instruction.ty, &self.values(self.source.operands(local)));
            self.builder.set_marks(Marks::empty());
            copy
        });
        self.define(&[local], &[copy], rule);
    }

    fn construct(&mut self, label: Label, rule: &mut impl Rule) {
        let construct = &self.source.constructs[label];
        let operands = self.values(&construct.operands);
        self.builder.set_location(construct.location);
        let copy = match &construct.kind {
            ConstructKind::If => self.builder.begin_if(operands[0], construct.hint),
            ConstructKind::Switch(cases) => self.builder.begin_switch(operands[0], cases.clone(), construct.hint),
            ConstructKind::Scope => self.builder.begin_scope(),
            ConstructKind::Loop => {
                let (copy, parameters) = self.builder.begin_loop(&operands, construct.hint);
                self.define(&construct.parameters, &parameters, rule);
                copy
            }
        };
        self.labels[label] = Some(copy);
        for (index, &arm) in construct.arms.iter().enumerate() {
            if index > 0 {
                self.builder.next_arm(copy);
            }
            self.region(arm, rule);
        }
        let results = self.builder.end(copy);
        self.define(&construct.results, &results, rule);
    }
}
