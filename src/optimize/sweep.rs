//! Removes dead code by mark and sweep: instructions, results, loop parameters, whole constructs, stores to variables
//! that nothing reads, and what goes only into unread components of a vector. A loop that has an exit is assumed to end.

use super::components::{self, Components, WHOLE};
use crate::ir::{
    ConstructKind, Effects, Ending, Function, Label, Local, Module, Node, Operation, RegionId, Value, Values,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use spirv::Op;

pub fn sweep(module: &mut Module) {
    for id in module.functions.keys() {
        let function = &module.functions[id];
        let Some(body) = function.body else { continue };
        let mut marker = Marker::new(module, function);
        function.parameters.iter().for_each(|&parameter| marker.mark(parameter));
        marker.survey(body, None);
        marker.propagate();
        let Marker { needed, is_construct_live, .. } = marker;
        let mut function = std::mem::take(&mut module.functions[id]);
        Sweeper { module, function: &mut function, needed, is_construct_live }.region(body);
        module.functions[id] = function;
    }
}

/// Where a value is defined.
#[derive(Clone, Copy, Default)]
enum Origin {
    #[default]
    Outermost,
    Inside(Label),
    Result(Label, usize),
    Parameter(Label, usize),
}

struct Marker<'m> {
    module: &'m Module,
    function: &'m Function,
    origins: SecondaryMap<Local, Origin>,
    parents: SecondaryMap<Label, Option<Label>>,
    /// The regions that exit or continue each construct, each with the construct whose arm it is.
    jumps: SecondaryMap<Label, Vec<(RegionId, Label)>>,
    /// Stores and decorations, which live if their variable or their target does.
    dependents: FxHashMap<Local, Vec<Local>>,
    needed: SecondaryMap<Local, Components>,
    is_construct_live: SecondaryMap<Label, bool>,
    pending: Vec<Node>,
}

impl<'m> Marker<'m> {
    fn new(module: &'m Module, function: &'m Function) -> Self {
        Marker {
            module,
            function,
            origins: function.side_table(),
            parents: SecondaryMap::new(),
            jumps: SecondaryMap::new(),
            dependents: FxHashMap::default(),
            needed: function.side_table(),
            is_construct_live: SecondaryMap::new(),
            pending: Vec::new(),
        }
    }

    /// Records the structure, and marks what lives for its own sake.
    fn survey(&mut self, id: RegionId, parent: Option<Label>) {
        let region = &self.function.regions[id];
        for &node in &region.nodes {
            match node {
                Node::Instruction(local) => {
                    self.origins[local] = parent.map_or(Origin::Outermost, Origin::Inside);
                    self.survey_instruction(local);
                }
                Node::Construct(label) => self.survey_construct(label, parent),
            }
        }
        match (region.ending, parent) {
            (Ending::Exit(target) | Ending::Continue(target), Some(parent)) => self.jumps[target].push((id, parent)),
            (Ending::Unreachable, _) => {
                // What precedes it never ends, and must not begin to.
                if let Some(&Node::Construct(label)) = region.nodes.last()
                    && self.function.constructs[label].kind == ConstructKind::Loop
                {
                    self.mark_construct(Some(label));
                }
            }
            _ => {
                self.mark_construct(parent);
                self.mark_values(&region.operands);
            }
        }
    }

    fn survey_construct(&mut self, label: Label, parent: Option<Label>) {
        let construct = &self.function.constructs[label];
        self.parents[label] = parent;
        for (index, &result) in construct.results.iter().enumerate() {
            self.origins[result] = Origin::Result(label, index);
        }
        for (index, &parameter) in construct.parameters.iter().enumerate() {
            self.origins[parameter] = Origin::Parameter(label, index);
        }
        construct.arms.iter().for_each(|&arm| self.survey(arm, Some(label)));
    }

    fn survey_instruction(&mut self, local: Local) {
        let (function, operands) = (self.function, self.function.operands(local));
        let operation = function[local].operation;
        let effects = if operation == Operation::Core(Op::Load) {
            Effects::READS
        } else {
            Effects::of(self.module, function, operation, operands)
        };
        let owner = match operands.first() {
            Some(&pointer) if operation == Operation::Core(Op::Store) => {
                function.root(pointer).as_local().filter(|&root| function[root].is(Op::Variable))
            }
            Some(target) if effects.contains(Effects::ANNOTATES) && target.as_constant().is_some() => return,
            Some(target) if effects.contains(Effects::ANNOTATES) => target.as_local(),
            _ => None,
        };
        match owner {
            Some(owner) => self.dependents.entry(owner).or_default().push(local),
            None if effects.intersects(Effects::WRITES | Effects::ANNOTATES | Effects::KEPT) => self.mark(local),
            None => {}
        }
    }

    fn mark(&mut self, local: Local) {
        self.need(local.into(), WHOLE);
    }

    fn need(&mut self, value: Value, components: Components) {
        if let Some(local) = value.as_local().filter(|&local| components & !self.needed[local] != 0) {
            self.needed[local] |= components;
            self.pending.push(Node::Instruction(local));
        }
    }

    fn mark_values(&mut self, values: &[Value]) {
        values.iter().filter_map(|value| value.as_local()).for_each(|local| self.mark(local));
    }

    fn mark_construct(&mut self, label: Option<Label>) {
        if let Some(label) = label.filter(|&label| !std::mem::replace(&mut self.is_construct_live[label], true)) {
            self.pending.push(Node::Construct(label));
        }
    }

    fn propagate(&mut self) {
        let (function, jumps) = (self.function, std::mem::take(&mut self.jumps));
        while let Some(node) = self.pending.pop() {
            match node {
                Node::Instruction(local) => self.propagate_value(local, &jumps),
                Node::Construct(label) => {
                    self.mark_construct(self.parents[label]);
                    jumps[label].iter().for_each(|&(_, owner)| self.mark_construct(Some(owner)));
                    if function.constructs[label].kind != ConstructKind::Loop {
                        self.mark_values(&function.constructs[label].operands);
                    }
                }
            }
        }
    }

    fn propagate_value(&mut self, local: Local, jumps: &SecondaryMap<Label, Vec<(RegionId, Label)>>) {
        let (module, function, wanted) = (self.module, self.function, self.needed[local]);
        components::for_each_need(module, function, local, wanted, |operand, needed| self.need(operand, needed));
        if !self.dependents.is_empty() {
            self.dependents.remove(&local).into_iter().flatten().for_each(|dependent| self.mark(dependent));
        }
        let (label, ending, index) = match self.origins[local] {
            Origin::Outermost => return,
            Origin::Inside(label) => return self.mark_construct(Some(label)),
            Origin::Result(label, index) => (label, Ending::Exit(label), index),
            Origin::Parameter(label, index) => {
                self.need(function.constructs[label].operands[index], wanted);
                (label, Ending::Continue(label), index)
            }
        };
        self.mark_construct(Some(label));
        for region in jumps[label].iter().map(|&(id, _)| &function.regions[id]).filter(|region| region.ending == ending)
        {
            self.need(region.operands[index], wanted);
        }
    }
}

struct Sweeper<'s> {
    module: &'s mut Module,
    function: &'s mut Function,
    needed: SecondaryMap<Local, Components>,
    is_construct_live: SecondaryMap<Label, bool>,
}

impl Sweeper<'_> {
    fn region(&mut self, id: RegionId) {
        let mut nodes = std::mem::take(&mut self.function.regions[id].nodes);
        nodes.retain(|&node| match node {
            Node::Instruction(local) => self.instruction(local),
            Node::Construct(label) => self.construct(label),
        });
        let (region, constructs) = (&mut self.function.regions[id], &self.function.constructs);
        region.nodes = nodes;
        match region.ending {
            Ending::Exit(label) => retain_live(&mut region.operands, &constructs[label].results, &self.needed),
            Ending::Continue(label) => retain_live(&mut region.operands, &constructs[label].parameters, &self.needed),
            _ => {}
        }
    }

    /// Returns whether the instruction stays.
    fn instruction(&mut self, local: Local) -> bool {
        match self.function[local].operation {
            operation if operation.is_debug() => return self.forget_if_dead(local),
            _ if self.needed[local] == 0 => return false,
            Operation::Core(Op::VectorShuffle | Op::CompositeConstruct | Op::CompositeInsert) => {
                self.undefine_dead_operands(local)
            }
            _ => {}
        }
        true
    }

    /// Returns whether the construct stays.
    fn construct(&mut self, label: Label) -> bool {
        if !self.is_construct_live[label] {
            return false;
        }
        self.function.constructs[label].arms.clone().into_iter().for_each(|arm| self.region(arm));
        let construct = &mut self.function.constructs[label];
        if construct.kind == ConstructKind::Loop {
            retain_live(&mut construct.operands, &construct.parameters, &self.needed);
        }
        construct.parameters.retain(|&parameter| self.needed[parameter] != 0);
        construct.results.retain(|&result| self.needed[result] != 0);
        true
    }

    fn undefine_dead_operands(&mut self, local: Local) {
        let (function, needed) = (&*self.function, &self.needed);
        let dead = |operand: &Value| operand.as_local().filter(|&operand| needed[operand] == 0);
        if function.operands(local).iter().any(|operand| dead(operand).is_some()) {
            let replace = |operand: &Value| dead(operand).map_or(*operand, |it| self.module.undefined(function[it].ty));
            let operands: Values = function.operands(local).iter().map(replace).collect();
            self.function.set_operands(local, &operands);
        }
    }

    /// Takes a dead value out of a debug instruction, and returns whether that still says something.
    fn forget_if_dead(&mut self, local: Local) -> bool {
        let mut operands = Values::from_slice(self.function.operands(local));
        let is_whole = |value| {
            self.needed[value] != 0 && !components::is_partial(self.module, self.function, value, self.needed[value])
        };
        if operands[0].as_local().is_none_or(is_whole) {
            return true;
        }
        operands[0] = Value::VOID;
        self.function.set_operands(local, &operands);
        self.function[local].operation == Operation::DebugValue
    }
}

/// Keeps the values that go to live receivers.
fn retain_live(values: &mut Values, receivers: &[Local], needed: &SecondaryMap<Local, Components>) {
    let mut receivers = receivers.iter();
    values.retain(|_| receivers.next().is_some_and(|&receiver| needed[receiver] != 0));
}
