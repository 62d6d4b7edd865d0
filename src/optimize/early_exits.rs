//! Turns early returns, and early exits from a `Scope`, into the results of the constructs that hold them.
//!
//! `if (c) return a; rest; return b;` becomes `return c ? a : { rest; b }`, and a `return` in a final loop becomes a
//! `break`. That saves the switch that a scope costs and the flags of distant exits. It runs before inlining, so each
//! function is rearranged once, and while its variables are still in memory, so few constructs have results.

use crate::ir::{ConstructKind, Ending, Function, Label, Module, Node, Operation, RegionId, Type, Value, Values};
use spirv::{Op, StorageClass};

/// Each early exit nests the rest of the code one level deeper, and costs a phi for each variable that changes.
const MOST_LEVELS: usize = 8;

pub fn restructure_early_exits(module: &mut Module) {
    module.edit_functions(|module, function| {
        let Some(body) = function.body.filter(|_| !function.constructs.is_empty()) else { return };
        let result = Some(function.result).filter(|&ty| ty != Type::VOID);
        Restructuring { module, function, jump: Ending::Return, types: Vec::from_iter(result) }.try_on(body);
        let mut pending = vec![body];
        while let Some(region) = pending.pop() {
            for index in 0..function.regions[region].nodes.len() {
                let Node::Construct(label) = function.regions[region].nodes[index] else { continue };
                let construct = &function.constructs[label];
                pending.extend(&construct.arms);
                if construct.kind == ConstructKind::Scope {
                    let (arm, types) =
                        (construct.arms[0], construct.results.iter().map(|&it| function[it].ty).collect());
                    Restructuring { module, function, jump: Ending::Exit(label), types }.try_on(arm);
                }
            }
        }
    });
}

struct Restructuring<'r> {
    module: &'r Module,
    function: &'r mut Function,
    /// The jump that is to be taken only at the end of the region, and the types of its values.
    jump: Ending,
    types: Vec<Type>,
}

impl Restructuring<'_> {
    fn try_on(&mut self, id: RegionId) {
        let region = &self.function.regions[id];
        if self.is_possible(&region.nodes, region.ending, MOST_LEVELS) {
            self.restructure(id);
        }
    }

    fn is_possible(&self, nodes: &[Node], ending: Ending, levels: usize) -> bool {
        let Some((position, label)) = self.first_holder(nodes) else { return true };
        let (construct, rest) = (&self.function.constructs[label], &nodes[position + 1..]);
        let exits = self.regions_ending(label, Ending::Exit(label));
        let can_move_rest = exits.len() <= 1 || rest.is_empty() && ending == self.jump;
        if !can_move_rest || !construct.results.is_empty() {
            return false;
        }
        if construct.kind != ConstructKind::If {
            // Invocations that leave a loop or a switch apart must be together again for all but the plainest code.
            return exits.is_empty() || ending == self.jump && rest.iter().all(|&node| self.reads_variable(node));
        }
        let is_arm_possible = |arm: &RegionId| match &self.function.regions[*arm] {
            region if exits.contains(arm) => self.is_possible(&[&region.nodes, rest].concat(), ending, levels - 1),
            region => self.is_possible(&region.nodes, region.ending, levels - 1),
        };
        levels > 0 && construct.arms.iter().all(is_arm_possible)
    }

    fn restructure(&mut self, id: RegionId) {
        let Some((position, label)) = self.first_holder(&self.function.regions[id].nodes) else { return };
        let mut rest = self.function.regions[id].nodes.split_off(position + 1);
        let whole = &self.function.regions[id];
        let (ending, operands, location) = (whole.ending, whole.operands.clone(), whole.location);
        for exit in self.regions_ending(label, Ending::Exit(label)) {
            let region = &mut self.function.regions[exit];
            region.nodes.append(&mut rest);
            (region.ending, region.operands, region.location) = (ending, operands.clone(), location);
        }
        if self.function.constructs[label].kind == ConstructKind::If {
            self.function.constructs[label].arms.clone().into_iter().for_each(|arm| self.restructure(arm));
        }
        for jump in self.regions_ending(label, self.jump) {
            self.function.regions[jump].ending = Ending::Exit(label);
        }
        let results: Vec<_> =
            self.types.iter().map(|&ty| self.function.add(Operation::Parameter, ty, &[], location)).collect();
        let region = &mut self.function.regions[id];
        (region.ending, region.operands) = (self.jump, results.iter().copied().map(Value::from).collect::<Values>());
        self.function.constructs[label].results = results;
    }

    /// The first construct that holds the jump, and its position.
    fn first_holder(&self, nodes: &[Node]) -> Option<(usize, Label)> {
        nodes.iter().enumerate().find_map(|(position, &node)| match node {
            Node::Construct(label) if !self.regions_ending(label, self.jump).is_empty() => Some((position, label)),
            _ => None,
        })
    }

    /// The regions at any depth of a construct that have this ending.
    fn regions_ending(&self, label: Label, ending: Ending) -> Vec<RegionId> {
        let mut found = Vec::new();
        self.function.visit_arms(label, &mut |id| {
            found.extend(Some(id).filter(|&id| self.function.regions[id].ending == ending))
        });
        found
    }

    fn reads_variable(&self, node: Node) -> bool {
        let Node::Instruction(local) = node else { return false };
        let storage = |pointer| self.module.types.as_pointer(self.module.type_of(self.function, pointer));
        matches!(self.function[local].operation, Operation::Core(Op::Load | Op::AccessChain))
            && matches!(storage(self.function.operands(local)[0]), Some((_, StorageClass::Function)))
    }
}
