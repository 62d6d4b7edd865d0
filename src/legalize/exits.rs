//! Makes every jump one that SPIR-V allows.
//!
//! A branch may leave its own selection, the innermost loop, or the innermost switch if no loop lies between; a
//! `Scope` is a switch. Any other jump leaves the innermost loop or switch instead, with a flag and its values as new
//! results, and is taken again after that construct.

use crate::ir::{
    Construct, ConstructKind, Ending, Function, Hint, Label, Local, Module, Node, Operation, Region, RegionId, Type,
    Value, Values,
};

pub fn flag_distant_exits(module: &mut Module) {
    module.edit_functions(|module, function| {
        let body = function.body;
        let mut flagger = Flagger { module, function, open: Vec::new() };
        body.into_iter().for_each(|body| flagger.region(body));
    });
}

/// A loop, switch or scope that is being visited.
struct Breakable {
    label: Label,
    /// The innermost loop: this construct, or one around it.
    innermost_loop: Option<Label>,
    /// The regions that exit it, and those whose jumps must be made to.
    exits: Vec<RegionId>,
    distant: Vec<RegionId>,
}

struct Flagger<'f> {
    module: &'f mut Module,
    function: &'f mut Function,
    open: Vec<Breakable>,
}

impl Flagger<'_> {
    fn region(&mut self, id: RegionId) {
        let mut nodes = Vec::with_capacity(self.function.regions[id].nodes.len());
        for node in std::mem::take(&mut self.function.regions[id].nodes) {
            nodes.push(node);
            if let Node::Construct(label) = node {
                self.construct(label, &mut nodes);
            }
        }
        self.function.regions[id].nodes = nodes;
        self.ending(id);
    }

    fn ending(&mut self, id: RegionId) {
        let ending = self.function.regions[id].ending;
        let (Ending::Exit(target) | Ending::Continue(target)) = ending else { return };
        if self.function.constructs[target].kind == ConstructKind::If {
            return;
        }
        let Some(innermost) = self.open.last_mut() else { return };
        if innermost.label != target && innermost.innermost_loop != Some(target) {
            innermost.distant.push(id);
        } else if let Some(open) =
            self.open.iter_mut().rfind(|open| open.label == target).filter(|_| ending == Ending::Exit(target))
        {
            open.exits.push(id);
        }
    }

    fn construct(&mut self, label: Label, nodes: &mut Vec<Node>) {
        let Construct { kind, arms, .. } = &self.function.constructs[label];
        let (is_breakable, is_loop, arms) = (*kind != ConstructKind::If, *kind == ConstructKind::Loop, arms.clone());
        if is_breakable {
            let innermost_loop =
                if is_loop { Some(label) } else { self.open.last().and_then(|outer| outer.innermost_loop) };
            self.open.push(Breakable { label, innermost_loop, exits: Vec::new(), distant: Vec::new() });
        }
        arms.into_iter().for_each(|arm| self.region(arm));
        let Some(Breakable { mut exits, distant, .. }) = self.open.pop_if(|_| is_breakable) else { return };
        let mut jumps: Vec<(Ending, Vec<RegionId>)> = Vec::new();
        for &region in &distant {
            let ending = self.function.regions[region].ending;
            match jumps.iter_mut().find(|(other, _)| *other == ending) {
                Some((_, regions)) => regions.push(region),
                None => jumps.push((ending, vec![region])),
            }
        }
        for (ending, regions) in jumps {
            nodes.push(Node::Construct(self.redirect(label, &exits, ending, &regions)));
            exits.extend(regions);
        }
    }

    /// Turns jumps into exits of `label`, and returns the `If` that takes the jump again.
    fn redirect(&mut self, label: Label, exits: &[RegionId], ending: Ending, regions: &[RegionId]) -> Label {
        let location = self.function.constructs[label].location;
        let carried =
            self.function.regions[regions[0]].operands.iter().map(|&value| self.module.type_of(self.function, value));
        let types: Vec<Type> = [Type::BOOL].into_iter().chain(carried).collect();
        let (no, yes) = (self.module.boolean(false), self.module.boolean(true));
        // An earlier flag must be false, not undefined, on the way to this one.
        let mut filler = |ty| if ty == Type::BOOL { no } else { self.module.undefined(ty) };
        let earlier: Values =
            self.function.constructs[label].results.iter().map(|&result| filler(self.function[result].ty)).collect();
        let not_taken: Values = types.iter().map(|&ty| filler(ty)).collect();
        exits.iter().for_each(|&exit| self.function.regions[exit].operands.extend_from_slice(&not_taken));
        for &id in regions {
            let region = &mut self.function.regions[id];
            region.operands.insert_many(0, earlier.iter().copied().chain([yes]));
            region.ending = Ending::Exit(label);
        }
        let results: Vec<Local> =
            types.iter().map(|&ty| self.function.add(Operation::Parameter, ty, &[], location)).collect();
        self.function.constructs[label].results.extend(&results);
        let test = self.function.constructs.next_key();
        let mut add_arm =
            |ending, operands| self.function.regions.push(Region { nodes: Vec::new(), ending, operands, location });
        let arms = [
            add_arm(ending, results[1..].iter().map(|&result| Value::from(result)).collect()),
            add_arm(Ending::Exit(test), Values::new()),
        ];
        self.ending(arms[0]);
        let (operands, arms) = (Values::from_slice(&[results[0].into()]), arms.into());
        self.function.constructs.push(Construct {
            kind: ConstructKind::If,
            hint: Hint::None,
            operands,
            parameters: Vec::new(),
            arms,
            results: Vec::new(),
            location,
        })
    }
}
