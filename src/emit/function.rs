//! Writes functions: constructs become blocks with merge instructions, and their results `OpPhi`.

use super::debug::Cursor;
use super::declarations::Words;
use super::{Emitter, Id};
use crate::ir::grammar::Kind;
use crate::ir::{
    Construct, ConstructKind, Ending, Function, FunctionId, GlobalId, Hint, Inlining, Label, Local, Node, Region,
    RegionId,
};
use cranelift_entity::SecondaryMap;
use smallvec::smallvec;
use spirv::{FunctionControl, LoopControl, Op, SelectionControl, StorageClass};

/// A block that jumps lead to, and for each of them the block that it comes from and its values.
#[derive(Clone, Default)]
struct Target {
    block: Id,
    edges: Vec<(Id, Words)>,
}

#[derive(Clone, Default)]
struct Targets {
    merge: Target,
    next_trip: Target,
}

pub(super) struct FunctionEmitter<'f, 'e> {
    pub emitter: &'f mut Emitter<'e>,
    pub function: &'e Function,
    pub locals: SecondaryMap<Local, Id>,
    pub references: (Vec<GlobalId>, Vec<FunctionId>),
    pub cursor: Cursor,
    targets: SecondaryMap<Label, Targets>,
    block: Id,
    /// Whether the current block has no role in a construct, so that it may take that of a continue target.
    is_plain_block: bool,
    /// The loop whose header is the current block.
    open_header: Option<Label>,
    /// For each open loop, where its `OpLoopMerge` names the continue target.
    continue_operands: Vec<usize>,
}

impl Emitter<'_> {
    pub(super) fn function(&mut self, id: FunctionId) {
        let function = &self.module.functions[id];
        let mut emitter = FunctionEmitter {
            emitter: self,
            function,
            locals: function.side_table(),
            references: Default::default(),
            cursor: Cursor::default(),
            targets: SecondaryMap::new(),
            block: 0,
            is_plain_block: false,
            open_header: None,
            continue_operands: Vec::new(),
        };
        emitter.header(id);
        if let Some(body) = function.body {
            let first = emitter.emitter.new_id();
            emitter.begin_block(first);
            emitter.variables();
            emitter.describe_function(emitter.emitter.ids.functions[id]);
            emitter.region(body);
        }
        emitter.push(Op::FunctionEnd, &[]);
        self.references[id] = emitter.references;
    }
}

impl FunctionEmitter<'_, '_> {
    fn push(&mut self, op: Op, operands: &[u32]) {
        self.emitter.sections.functions.push(op, operands);
    }

    fn header(&mut self, id: FunctionId) {
        let (function, id) = (self.function, self.emitter.function_id(id));
        let types =
            [function.result].into_iter().chain(function.parameters.iter().map(|&parameter| function[parameter].ty));
        let signature: Vec<Id> = types.map(|ty| self.emitter.ty(ty)).collect();
        let (result, ty) = (signature[0], self.emitter.function_type(signature));
        let control =
            if function.inlining == Inlining::Never { FunctionControl::DONT_INLINE } else { FunctionControl::NONE };
        self.push(Op::Function, &[result, id, control.bits(), ty]);
        self.emitter.name(id, function.name);
        function.decorations.iter().for_each(|decoration| self.emitter.decorate(&[id], decoration));
        function.parameters.iter().for_each(|&parameter| self.declare(Op::FunctionParameter, parameter, &[]));
    }

    fn variables(&mut self) {
        let function = self.function;
        for local in function.reachable_instructions().into_iter().filter(|&local| function[local].is(Op::Variable)) {
            self.emitter.need_variable(function[local].ty);
            self.declare(Op::Variable, local, &[StorageClass::Function as u32]);
        }
    }

    fn declare(&mut self, op: Op, local: Local, operands: &[u32]) {
        let (ty, id) = (self.emitter.ty(self.function[local].ty), self.emitter.new_id());
        self.locals[local] = id;
        self.push(op, &[&[ty, id], operands].concat());
        self.emitter.name(id, self.function.name_of(local));
        self.emitter.mark_aliased_pointer(id, self.function[local].ty);
    }

    fn begin_block(&mut self, block: Id) {
        self.push(Op::Label, &[block]);
        (self.block, self.is_plain_block, self.cursor) = (block, true, Cursor::default());
    }

    fn region(&mut self, id: RegionId) {
        let region = &self.function.regions[id];
        self.nodes(region);
        self.ending(region);
    }

    fn nodes(&mut self, region: &Region) {
        for &node in &region.nodes {
            match node {
                Node::Instruction(local) => self.instruction(local),
                Node::Construct(label) => self.construct(label),
            }
        }
        self.leave_header();
    }

    fn ending(&mut self, region: &Region) {
        if matches!(region.ending, Ending::Return | Ending::Terminate(_)) {
            self.locate(region.location);
        }
        let (op, operands): (Op, Words) = match region.ending {
            Ending::Exit(_) | Ending::Continue(_) => (Op::Branch, smallvec![self.edge(region)]),
            Ending::Return => {
                (if region.operands.is_empty() { Op::Return } else { Op::ReturnValue }, self.values(region))
            }
            Ending::Terminate(Op::Nop) => {
                let words = self.values(region);
                return self.emitter.sections.functions.push_any(words[0], &words[1..]);
            }
            Ending::Terminate(op) => {
                self.emitter.requirements.location = region.location;
                self.emitter.requirements.entry(Kind::Opcode.entry(op as u32));
                (op, self.values(region))
            }
            Ending::Unreachable => (Op::Unreachable, smallvec![]),
        };
        self.push(op, &operands);
    }

    fn values(&mut self, region: &Region) -> Words {
        region.operands.iter().map(|&value| self.value(value)).collect()
    }

    /// Records a region's jump as one from the current block, and returns where it leads.
    fn edge(&mut self, region: &Region) -> Id {
        let values = self.values(region);
        let target = match region.ending {
            Ending::Continue(label) => &mut self.targets[label].next_trip,
            Ending::Exit(label) => &mut self.targets[label].merge,
            _ => unreachable!("only a jump has an edge"),
        };
        if target.block == 0 {
            target.block = self.emitter.new_id();
        }
        target.edges.push((self.block, values));
        target.block
    }

    fn construct(&mut self, label: Label) {
        let construct = &self.function.constructs[label];
        self.locate(construct.location);
        if self.conditional_jump(label, construct) {
            return;
        }
        self.leave_header();
        let merge = self.emitter.new_id();
        self.targets[label].merge.block = merge;
        match construct.kind {
            ConstructKind::Loop => self.repeat(label, construct),
            _ => self.selection(label, construct),
        }
        self.begin_block(merge);
        self.is_plain_block = false;
        let edges = std::mem::take(&mut self.targets[label].merge.edges);
        for (index, &result) in construct.results.iter().enumerate() {
            self.locals[result] = self.join(result, &edges, index);
        }
    }

    /// The id of the value that a set of edges gives to `receiver`.
    fn join(&mut self, receiver: Local, edges: &[(Id, Words)], index: usize) -> Id {
        let ty = self.function[receiver].ty;
        match edges {
            [] => self.emitter.declare(Op::Undef as u32, ty, &[]),
            [(_, values)] => values[index],
            _ => {
                self.emitter.need_phi(ty);
                let mut words: Words = smallvec![self.emitter.ty(ty), self.emitter.new_id()];
                words.extend(edges.iter().flat_map(|(block, values)| [values[index], *block]));
                self.push(Op::Phi, &words);
                words[1]
            }
        }
    }

    /// An arm that does nothing but jump, and so needs no block.
    fn bare_jump(&self, arm: RegionId) -> Option<Ending> {
        let region = &self.function.regions[arm];
        Some(region.ending)
            .filter(|ending| region.nodes.is_empty() && matches!(ending, Ending::Exit(_) | Ending::Continue(_)))
    }

    /// Writes `if (c) break;` and its kin as one branch, which needs no merge.
    fn conditional_jump(&mut self, label: Label, construct: &Construct) -> bool {
        let &[then, otherwise] = &construct.arms[..] else { return false };
        let (Some(first), Some(second)) = (self.bare_jump(then), self.bare_jump(otherwise)) else { return false };
        let goes_on = [first, second].map(|ending| ending == Ending::Exit(label));
        if construct.kind != ConstructKind::If || !construct.results.is_empty() || goes_on[0] == goes_on[1] {
            return false;
        }
        let (condition, next) = (self.value(construct.operands[0]), self.emitter.new_id());
        let away = self.edge(&self.function.regions[if goes_on[0] { otherwise } else { then }]);
        self.loop_merge();
        self.push(Op::BranchConditional, &if goes_on[0] { [condition, next, away] } else { [condition, away, next] });
        self.begin_block(next);
        true
    }

    fn selection(&mut self, label: Label, construct: &Construct) {
        let selector = match construct.operands.first() {
            Some(&selector) => self.value(selector),
            None => self.emitter.word_constant(0),
        };
        // A phi cannot tell two edges from one block apart, so only one arm may go without a block.
        let bare = construct.arms.iter().rposition(|&arm| self.bare_jump(arm) == Some(Ending::Exit(label)));
        let block_of = |(index, &arm)| {
            if Some(index) == bare { self.edge(&self.function.regions[arm]) } else { self.emitter.new_id() }
        };
        let blocks: Vec<Id> = construct.arms.iter().enumerate().map(block_of).collect();
        let control = match construct.hint {
            Hint::Flatten => SelectionControl::FLATTEN,
            Hint::DontFlatten => SelectionControl::DONT_FLATTEN,
            _ => SelectionControl::NONE,
        };
        self.push(Op::SelectionMerge, &[self.targets[label].merge.block, control.bits()]);
        match &construct.kind {
            ConstructKind::If => self.push(Op::BranchConditional, &[selector, blocks[0], blocks[1]]),
            ConstructKind::Switch(cases) => {
                let ty = self.emitter.module.type_of(self.function, construct.operands[0]);
                let mut words = vec![selector, blocks[cases.len()]];
                for (list, &block) in cases.iter().zip(&blocks) {
                    words
                        .extend(list.iter().flat_map(|&bits| self.emitter.number(ty, bits).into_iter().chain([block])));
                }
                self.push(Op::Switch, &words);
            }
            _ => self.push(Op::Switch, &[selector, blocks[0]]),
        }
        for (_, (&arm, block)) in
            construct.arms.iter().zip(blocks).enumerate().filter(|&(index, _)| Some(index) != bare)
        {
            self.begin_block(block);
            self.region(arm);
        }
    }

    fn repeat(&mut self, label: Label, construct: &Construct) {
        let initial: Words = construct.operands.iter().map(|&value| self.value(value)).collect();
        let (before, header) = (self.block, self.emitter.new_id());
        self.push(Op::Branch, &[header]);
        self.begin_block(header);
        // The value and the block of each phi's back edge are filled in afterwards.
        let mut back_edges = Vec::new();
        for (&parameter, first) in construct.parameters.iter().zip(initial) {
            self.emitter.need_phi(self.function[parameter].ty);
            let (ty, id) = (self.emitter.ty(self.function[parameter].ty), self.emitter.new_id());
            self.locals[parameter] = id;
            self.push(Op::Phi, &[ty, id, first, before, 0, 0]);
            back_edges.push(self.emitter.sections.functions.words.len() - 2);
        }
        self.open_header = Some(label);
        let next = self.trip(label, construct);
        self.push(Op::Branch, &[header]);
        let words = &mut self.emitter.sections.functions.words;
        self.continue_operands.pop().into_iter().for_each(|position| words[position] = self.block);
        back_edges
            .into_iter()
            .zip(next)
            .for_each(|(position, value)| words[position..position + 2].copy_from_slice(&[value, self.block]));
    }

    /// Writes a loop's body up to the end of its continue target, and returns the next values of its parameters.
    fn trip(&mut self, label: Label, construct: &Construct) -> Words {
        let body = &self.function.regions[construct.arms[0]];
        self.nodes(body);
        if body.ending == Ending::Continue(label)
            && self.is_plain_block
            && self.targets[label].next_trip.edges.is_empty()
        {
            return self.values(body);
        }
        self.ending(body);
        let Target { block, edges } = std::mem::take(&mut self.targets[label].next_trip);
        let block = if block == 0 { self.emitter.new_id() } else { block };
        self.begin_block(block);
        construct.parameters.iter().enumerate().map(|(index, &parameter)| self.join(parameter, &edges, index)).collect()
    }

    /// Writes the `OpLoopMerge` that is due before the current block's branch, if that is a loop's header.
    fn loop_merge(&mut self) {
        let Some(label) = self.open_header.take() else { return };
        let control = match self.function.constructs[label].hint {
            Hint::Unroll | Hint::DriverUnroll => LoopControl::UNROLL,
            Hint::DontUnroll => LoopControl::DONT_UNROLL,
            _ => LoopControl::NONE,
        };
        self.push(Op::LoopMerge, &[self.targets[label].merge.block, 0, control.bits()]);
        self.continue_operands.push(self.emitter.sections.functions.words.len() - 2);
    }

    fn leave_header(&mut self) {
        if self.open_header.is_some() {
            let body = self.emitter.new_id();
            self.loop_merge();
            self.push(Op::Branch, &[body]);
            self.begin_block(body);
        }
    }
}
