//! Replaces a loop parameter that every trip passes on unchanged by its first value, and likewise each result that
//! only passes such a value on.

use crate::ir::{ConstructKind, Ending, Function, Label, Local, Module, Node, RegionId, Value};
use cranelift_entity::SecondaryMap;

/// Returns whether a constant or a handle was found, which another round can make use of.
pub fn remove_invariant_parameters(module: &mut Module) -> bool {
    let mut has_found = false;
    module.edit_functions(|module, function| {
        let (jumps, equals) = (SecondaryMap::new(), SecondaryMap::new());
        let mut finder = Finder { function, jumps, equals, firsts: Vec::new() };
        function.body.into_iter().for_each(|body| finder.region(body));
        let Finder { equals, firsts, .. } = finder;
        let is_useful = |&first: &Value| {
            let first = resolve(&equals, first);
            module.types.holds_handle(module.type_of(function, first))
                || first.as_constant().is_some() && !module.is_undefined(first)
        };
        has_found |= firsts.iter().any(is_useful);
        if !firsts.is_empty() {
            function.replace_operands(|value| resolve(&equals, value));
        }
    });
    has_found
}

type Equals = SecondaryMap<Local, Option<Value>>;

fn resolve(equals: &Equals, mut value: Value) -> Value {
    while let Some(earlier) = value.as_local().and_then(|local| equals[local]) {
        value = earlier;
    }
    value
}

struct Finder<'f> {
    function: &'f Function,
    /// The regions that exit or continue each construct.
    jumps: SecondaryMap<Label, Vec<RegionId>>,
    equals: Equals,
    /// The values of the invariant parameters.
    firsts: Vec<Value>,
}

impl Finder<'_> {
    fn region(&mut self, id: RegionId) {
        let region = &self.function.regions[id];
        for &node in &region.nodes {
            if let Node::Construct(label) = node {
                self.construct(label);
            }
        }
        if let Ending::Exit(label) | Ending::Continue(label) = region.ending
            && !region.operands.is_empty()
        {
            self.jumps[label].push(id);
        }
    }

    /// Inner constructs come first: an outer parameter may only pass through them.
    fn construct(&mut self, label: Label) {
        let construct = &self.function.constructs[label];
        construct.arms.iter().for_each(|&arm| self.region(arm));
        for (index, (&parameter, &first)) in construct.parameters.iter().zip(&construct.operands).enumerate() {
            let first = resolve(&self.equals, first);
            if self.inflows(label, Ending::Continue(label), index).all(|next| next == first || next == parameter.into())
            {
                self.equals[parameter] = Some(first);
                self.firsts.push(first);
            }
        }
        if self.firsts.is_empty() {
            return;
        }
        let is_from_outside = |value: Value| match (value.as_local(), construct.parameters.first()) {
            (None, _) => true,
            (Some(local), Some(&parameter)) => local < parameter,
            // What both arms can see is defined in neither.
            (Some(_), None) => construct.kind == ConstructKind::If && self.jumps[label].len() == 2,
        };
        for (index, &result) in construct.results.iter().enumerate() {
            let inflows = || self.inflows(label, Ending::Exit(label), index);
            let only = inflows().next().filter(|&only| is_from_outside(only) && inflows().all(|other| other == only));
            self.equals[result] = only;
        }
    }

    fn inflows(&self, label: Label, jump: Ending, index: usize) -> impl Iterator<Item = Value> {
        let regions = self.jumps[label].iter().map(|&id| &self.function.regions[id]);
        regions
            .filter(move |region| region.ending == jump)
            .map(move |region| resolve(&self.equals, region.operands[index]))
    }
}
