//! Builds constructs and endings.
//!
//! A construct is built as `begin_*`, its first arm, [`Builder::next_arm`] and the next arm, and so on, then
//! [`Builder::end`]. An arm that does not end itself, or is left out, exits the construct with no values.

use super::Builder;
use crate::ir::{
    Construct, ConstructKind, Effects, Ending, Hint, Label, Node, Operation, Region, RegionId, Value, Values,
};
use spirv::Op;

/// An `If` becomes selections only if its arms hold no more instructions than its blocks would take.
const MOST_SPECULATED_INSTRUCTIONS: usize = 4;

pub(super) struct OpenConstruct {
    label: Label,
    /// Where the current arm starts in the stack of nodes.
    first_node: usize,
    arm: usize,
    arm_count: usize,
    /// The one arm that a constant selects. The construct is then a `Scope`.
    chosen_arm: Option<usize>,
    is_reachable: bool,
    /// The regions that exit this construct.
    exits: Vec<RegionId>,
    is_continued: bool,
}

impl Ending {
    pub fn is_termination(op: Op) -> bool {
        matches!(
            op,
            Op::Kill | Op::TerminateInvocation | Op::IgnoreIntersectionKHR | Op::TerminateRayKHR | Op::EmitMeshTasksEXT
        )
    }
}

impl Builder {
    pub fn begin_if(&mut self, condition: Value, hint: Hint) -> Label {
        let chosen = self.known_bits(condition).map(|bits| usize::from(bits == 0));
        self.begin(ConstructKind::If, hint, &[condition], 2, chosen)
    }

    /// Begins a switch with an arm for each list of cases, then one for the default.
    pub fn begin_switch(&mut self, selector: Value, cases: Vec<Vec<u64>>, hint: Hint) -> Label {
        let arm_of = |bits| cases.iter().position(|list| list.contains(&bits)).unwrap_or(cases.len());
        let chosen = if cases.is_empty() { Some(0) } else { self.known_bits(selector).map(arm_of) };
        let arm_count = cases.len() + 1;
        self.begin(ConstructKind::Switch(cases), hint, &[selector], arm_count, chosen)
    }

    pub fn begin_scope(&mut self) -> Label {
        self.begin(ConstructKind::Scope, Hint::None, &[], 1, None)
    }

    /// Begins a loop, and returns its parameters too. Its arm repeats only by [`Builder::continue_loop`].
    pub fn begin_loop(&mut self, initial: &[Value], hint: Hint) -> (Label, Values) {
        let label = self.begin(ConstructKind::Loop, hint, initial, 1, None);
        let parameters: Vec<_> = initial.iter().map(|&value| self.new_parameter(self.type_of(value))).collect();
        let values = parameters.iter().map(|&parameter| parameter.into()).collect();
        self.draft.function.constructs[label].parameters = parameters;
        self.draft.fresh_from = [self.draft.function.instructions.len(); 2];
        (label, values)
    }

    /// Begins a loop whose counter runs from 0 to below `count`. [`Builder::end_counted_loop`] ends it.
    pub fn begin_counted_loop(&mut self, count: Value) -> (Label, Value) {
        let ty = self.type_of(count);
        let zero = self.module.zero(ty);
        let (label, parameters) = self.begin_loop(&[zero], Hint::None);
        let goes_on = self.compare(Op::ULessThan, parameters[0], count);
        self.exit_unless(goes_on, label);
        (label, parameters[0])
    }

    pub fn end_counted_loop(&mut self, label: Label, counter: Value) {
        let ty = self.type_of(counter);
        let one = self.module.bits(ty, 1);
        let next = self.emit(Op::IAdd, ty, &[counter, one]);
        self.continue_loop(label, &[next]);
        self.end(label);
    }

    /// An undefined condition may be taken as any.
    fn known_bits(&self, value: Value) -> Option<u64> {
        self.module.as_bits(value).or(self.module.is_undefined(value).then_some(0))
    }

    fn begin(
        &mut self,
        kind: ConstructKind,
        hint: Hint,
        operands: &[Value],
        arm_count: usize,
        chosen_arm: Option<usize>,
    ) -> Label {
        let draft = &mut self.draft;
        let (kind, operands) = if chosen_arm.is_some() { (ConstructKind::Scope, &[][..]) } else { (kind, operands) };
        let label = draft.function.constructs.push(Construct {
            kind,
            hint,
            operands: Values::from_slice(operands),
            parameters: Vec::new(),
            arms: Default::default(),
            results: Vec::new(),
            location: draft.location,
        });
        draft.open.push(OpenConstruct {
            label,
            first_node: draft.nodes.len(),
            arm: 0,
            arm_count,
            chosen_arm,
            is_reachable: draft.is_reachable,
            exits: Vec::new(),
            is_continued: false,
        });
        draft.is_reachable &= chosen_arm.is_none_or(|arm| arm == 0);
        label
    }

    /// Ends the current arm of the innermost construct, and begins its next.
    pub fn next_arm(&mut self, label: Label) {
        self.exit(label, &[]);
        let open = self.open_construct(label);
        open.arm += 1;
        let (first_node, is_reachable) = (open.first_node, open.is_reachable);
        match open.chosen_arm.map(|chosen| chosen == open.arm) {
            // The one live arm stays open until the end, where it may join the enclosing region.
            Some(is_chosen) => self.draft.is_reachable = is_reachable && is_chosen,
            None if is_reachable => {
                let arm = self.close_region(first_node);
                self.draft.function.constructs[label].arms.push(arm);
                self.draft.is_reachable = true;
            }
            None => {}
        }
    }

    /// Ends the innermost construct and returns its results: none at all if nothing exits it.
    pub fn end(&mut self, label: Label) -> Values {
        while matches!(self.open_construct(label), open if open.arm + 1 < open.arm_count) {
            self.next_arm(label);
        }
        self.exit(label, &[]);
        let Some(open) = self.draft.open.pop().filter(|open| open.is_reachable) else { return Values::new() };
        let construct = &mut self.draft.function.constructs[label];
        if construct.kind == ConstructKind::Loop && !open.is_continued && construct.parameters.is_empty() {
            construct.kind = ConstructKind::Scope;
        }
        if construct.kind == ConstructKind::Scope {
            match (&open.exits[..], self.draft.ended) {
                ([], _) => return Values::new(),
                (&[exit], Some(last)) if exit == last => {
                    (self.draft.ended, self.draft.is_reachable) = (None, true);
                    return std::mem::take(&mut self.draft.function.regions[exit].operands);
                }
                _ => {}
            }
        }
        let arm = self.close_region(open.first_node);
        self.draft.function.constructs[label].arms.push(arm);
        self.draft.is_reachable = true;
        if let Some(results) = self.speculate(label, &open.exits) {
            return results;
        }
        for &parameter in &self.draft.function.constructs[label].parameters {
            self.draft.out_of_scope.insert(parameter);
        }
        self.draft.nodes.push(Node::Construct(label));
        if open.exits.is_empty() {
            self.unreachable();
            return Values::new();
        }
        self.merge(label, &open.exits)
    }

    /// Leaves an enclosing construct. Every exit of one construct gives values of the same types.
    pub fn exit(&mut self, label: Label, values: &[Value]) {
        if let Some(region) = self.end_region(Ending::Exit(label), values) {
            self.open_construct(label).exits.push(region);
        }
    }

    pub fn exit_unless(&mut self, condition: Value, label: Label) {
        let test = self.begin_if(condition, Hint::None);
        self.next_arm(test);
        self.exit(label, &[]);
        self.end(test);
    }

    /// Adds values to the `index`th exit of an open construct. They must have been in scope at that exit.
    pub fn extend_exit(&mut self, label: Label, index: usize, values: impl Iterator<Item = Value>) {
        let region = self.open_construct(label).exits[index];
        self.draft.function.regions[region].operands.extend(values);
    }

    pub fn continue_loop(&mut self, label: Label, values: &[Value]) {
        if self.end_region(Ending::Continue(label), values).is_some() {
            self.open_construct(label).is_continued = true;
        }
    }

    /// Returns from the function; with [`Value::VOID`] if it has no result.
    pub fn return_value(&mut self, value: Value) {
        self.end_region(Ending::Return, if value == Value::VOID { &[] } else { std::slice::from_ref(&value) });
    }

    pub fn terminate(&mut self, op: Op, operands: &[Value]) {
        self.end_region(Ending::Terminate(op), operands);
    }

    pub fn unreachable(&mut self) {
        self.end_region(Ending::Unreachable, &[]);
    }

    fn open_construct(&mut self, label: Label) -> &mut OpenConstruct {
        // Labels grow inwards.
        let index = self.draft.open.partition_point(|open| open.label < label);
        &mut self.draft.open[index]
    }

    fn end_region(&mut self, ending: Ending, operands: &[Value]) -> Option<RegionId> {
        let draft = &mut self.draft;
        if !std::mem::take(&mut draft.is_reachable) {
            return None;
        }
        let region =
            Region { nodes: Vec::new(), ending, operands: Values::from_slice(operands), location: draft.location };
        draft.ended = Some(draft.function.regions.push(region));
        draft.ended
    }

    /// Moves the nodes from `first_node` on into the region that has just ended.
    pub(super) fn close_region(&mut self, first_node: usize) -> RegionId {
        let draft = &mut self.draft;
        let region = draft.ended.take().expect("a region ends before it is closed");
        let nodes = draft.nodes.split_off(first_node);
        for &node in &nodes {
            match node {
                Node::Instruction(local) => drop(draft.out_of_scope.insert(local)),
                Node::Construct(label) => {
                    draft.out_of_scope.extend(draft.function.constructs[label].results.iter().copied())
                }
            }
        }
        draft.function.regions[region].nodes = nodes;
        region
    }

    /// Replaces an `If` whose arms are short and harmless by both arms and selections.
    fn speculate(&mut self, label: Label, exits: &[RegionId]) -> Option<Values> {
        let function = &self.draft.function;
        let construct = &function.constructs[label];
        if construct.kind != ConstructKind::If || construct.arms[..] != *exits {
            return None;
        }
        let (then, otherwise) = (&function.regions[exits[0]], &function.regions[exits[1]]);
        let is_code =
            |&&node: &&Node| !matches!(node, Node::Instruction(local) if function[local].operation.is_debug());
        let nodes = then.nodes.iter().chain(&otherwise.nodes).filter(is_code);
        let limit = if construct.hint == Hint::DontFlatten { 0 } else { MOST_SPECULATED_INSTRUCTIONS };
        let is_harmless = |&node: &Node| matches!(node, Node::Instruction(local) if Effects::is_speculatable(function[local].operation));
        let is_selectable = |(&left, &right): (&Value, &Value)| {
            let ty = self.type_of(left);
            left == right || self.module.types.is_scalar(ty) || self.module.types.is_vector(ty)
        };
        if nodes.clone().count() > limit
            || !nodes.clone().all(is_harmless)
            || !then.operands.iter().zip(&otherwise.operands).all(is_selectable)
        {
            return None;
        }
        let (condition, nodes) = (construct.operands[0], nodes.copied().collect::<Vec<_>>());
        let (then, otherwise) = (then.operands.clone(), otherwise.operands.clone());
        self.draft.nodes.extend(nodes);
        let select =
            |(left, right)| self.emit(Operation::Core(Op::Select), self.type_of(left), &[condition, left, right]);
        Some(then.into_iter().zip(otherwise).map(select).collect())
    }
}
