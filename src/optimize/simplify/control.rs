//! Copies constructs and endings. The slots that a construct changes become its results and its loop parameters.

use super::storage::{Mark, Slot};
use super::{Activation, Copied, Copier};
use crate::diagnostics::Diagnostic;
use crate::ir::{
    Construct, ConstructKind, Effects, Ending, Hint, Label, Local, Location, Node, Region, Type, Value, Values,
};

/// A loop that makes more trips than this, or grows larger, does the rest as a loop.
const MOST_TRIPS_UNROLLED: usize = 1024;
const MOST_INSTRUCTIONS_UNROLLED: usize = 500_000;

/// A construct that is open in the copy.
pub(super) struct Join {
    label: Label,
    location: Location,
    mark: Mark,
    /// The changed slots at each exit so far.
    exits: Vec<Vec<(Slot, Value)>>,
    /// The slots that a loop carries from trip to trip.
    carried: Vec<Slot>,
}

/// Where the jumps to a construct of the source go, as positions among the open joins.
#[derive(Clone, Copy, Default)]
pub(super) struct Targets {
    exit: usize,
    /// The scope of the current trip, while the loop is being unrolled.
    trip: Option<usize>,
}

impl<'c> Copier<'c> {
    pub(super) fn construct(&mut self, activation: &mut Activation<'c>, label: Label) -> Result<(), Diagnostic> {
        let construct = &activation.source.constructs[label];
        let operands = activation.values(&construct.operands);
        self.locate(activation, construct.location);
        let results = match &construct.kind {
            ConstructKind::Loop if construct.hint == Hint::Unroll => self.unroll(activation, label, operands)?,
            ConstructKind::Loop => self.repeat(activation, label, operands, construct.hint)?,
            ConstructKind::If => {
                let copy = self.builder.begin_if(operands[0], construct.hint);
                self.arms(activation, label, copy)?
            }
            ConstructKind::Switch(cases) => {
                let copy = self.builder.begin_switch(operands[0], cases.clone(), construct.hint);
                self.arms(activation, label, copy)?
            }
            ConstructKind::Scope => {
                let copy = self.builder.begin_scope();
                self.arms(activation, label, copy)?
            }
        };
        activation.define(&construct.results, &results);
        Ok(())
    }

    fn arms(&mut self, activation: &mut Activation<'c>, label: Label, copy: Label) -> Result<Values, Diagnostic> {
        let construct = &activation.source.constructs[label];
        let join = self.open(copy);
        activation.targets[label] = Targets { exit: join, trip: None };
        for (index, &arm) in construct.arms.iter().enumerate() {
            if index > 0 {
                self.builder.next_arm(copy);
                self.storage.undo(self.joins[join].mark);
            }
            self.region(activation, arm)?;
        }
        Ok(self.close(&types_of(activation, &construct.results)))
    }

    fn repeat(
        &mut self,
        activation: &mut Activation<'c>,
        label: Label,
        mut initial: Values,
        hint: Hint,
    ) -> Result<Values, Diagnostic> {
        let construct = &activation.source.constructs[label];
        let carried = self.slots_stored_in(activation, label);
        initial.extend(carried.iter().map(|&slot| self.storage.get(slot)));
        let (copy, parameters) = self.builder.begin_loop(&initial, hint);
        let join = self.open(copy);
        let (own, of_slots) = parameters.split_at(construct.parameters.len());
        activation.define(&construct.parameters, own);
        carried
            .iter()
            .zip(of_slots)
            .for_each(|(&slot, &parameter)| self.storage.assign(&mut self.builder, slot, parameter));
        self.joins[join].carried = carried;
        activation.targets[label] = Targets { exit: join, trip: None };
        self.region(activation, construct.arms[0])?;
        Ok(self.close(&types_of(activation, &construct.results)))
    }

    /// The slots that a loop may change, of variables that are declared outside it.
    fn slots_stored_in(&self, activation: &Activation<'c>, label: Label) -> Vec<Slot> {
        let usage = activation.usage;
        let mut parts: Vec<_> = usage.outer_stores_in(label).collect();
        parts.sort_unstable();
        parts.dedup();
        let mut slots = Vec::new();
        for part in parts {
            if let Copied::Pointer(root) = activation.copied(usage.parts[part].root.into()) {
                let upwards =
                    std::iter::successors(usage.parts[part].parent, |&(parent, _)| usage.parts[parent].parent);
                let path: Vec<u32> = upwards.map(|(_, index)| index).collect();
                self.storage.slots_of(root, path.into_iter().rev(), &mut slots);
            }
        }
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    /// Copies trips for as long as the loop's test is known, and leaves any others to a loop.
    fn unroll(
        &mut self,
        activation: &mut Activation<'c>,
        label: Label,
        mut values: Values,
    ) -> Result<Values, Diagnostic> {
        let construct = &activation.source.constructs[label];
        let whole = self.builder.begin_scope();
        let exit = self.open(whole);
        let most_instructions = self.builder.function().instructions.len() + MOST_INSTRUCTIONS_UNROLLED;
        let mut trips = 0;
        while self.builder.is_reachable() {
            self.check_size()?;
            activation.define(&construct.parameters, &values);
            let is_too_large =
                trips == MOST_TRIPS_UNROLLED || self.builder.function().instructions.len() > most_instructions;
            if is_too_large || !self.is_test_known(activation, construct, label)? {
                let hint = if trips == 0 { Hint::Unroll } else { Hint::DriverUnroll };
                let results = self.repeat(activation, label, values, hint)?;
                self.exit(exit, &results);
                break;
            }
            let trip = self.builder.begin_scope();
            activation.targets[label] = Targets { exit, trip: Some(self.open(trip)) };
            self.region(activation, construct.arms[0])?;
            values = self.close(&types_of(activation, &construct.parameters));

            trips += 1;
        }
        Ok(self.close(&types_of(activation, &construct.results)))
    }

    /// Whether the loop starts with a test that folds. What this copies of the test is harmless, and dies.
    fn is_test_known(
        &mut self,
        activation: &mut Activation<'c>,
        construct: &Construct,
        label: Label,
    ) -> Result<bool, Diagnostic> {
        let source = activation.source;
        let nodes = &source.regions[construct.arms[0]].nodes;
        let is_harmless = |&&node: &&Node| match node {
            Node::Instruction(local) => {
                !Effects::of(&self.builder, source, source[local].operation, source.operands(local))
                    .contains(Effects::WRITES)
            }
            Node::Construct(_) => false,
        };
        let (prefix, rest) = nodes.split_at(nodes.iter().take_while(is_harmless).count());
        let Some(&Node::Construct(test)) = rest.first() else { return Ok(false) };
        let test = &source.constructs[test];
        if test.kind != ConstructKind::If
            || !test.arms.iter().any(|&arm| source.regions[arm].ending == Ending::Exit(label))
        {
            return Ok(false);
        }
        self.nodes(activation, prefix)?;
        Ok(self.builder.as_bits(activation.value(test.operands[0])).is_some())
    }

    pub(super) fn ending(&mut self, activation: &mut Activation<'c>, region: &Region) {
        let mut values = activation.values(&region.operands);
        self.locate(activation, region.location);
        match (region.ending, activation.return_join) {
            (Ending::Exit(label), _) => self.exit(activation.targets[label].exit, &values),
            (Ending::Continue(label), _) => match activation.targets[label] {
                Targets { trip: Some(trip), .. } => self.exit(trip, &values),
                Targets { exit, trip: None } => {
                    let join = &self.joins[exit];
                    values.extend(join.carried.iter().map(|&slot| self.storage.get(slot)));
                    self.builder.continue_loop(join.label, &values);
                }
            },
            (Ending::Return, Some(join)) => self.exit(join, &values),
            (Ending::Return, None) => self.builder.return_value(values.first().copied().unwrap_or(Value::VOID)),
            (Ending::Terminate(op), _) => self.builder.terminate(op, &values),
            (Ending::Unreachable, _) => self.builder.unreachable(),
        }
    }

    pub(super) fn open(&mut self, label: Label) -> usize {
        self.joins.push(Join {
            label,
            location: self.builder.location(),
            mark: self.storage.enter(),
            exits: Vec::new(),
            carried: Vec::new(),
        });
        self.joins.len() - 1
    }

    fn exit(&mut self, join: usize, values: &[Value]) {
        if !self.builder.is_reachable() {
            return;
        }
        let mut leaves = Values::new();
        values.iter().for_each(|&value| self.flatten(value, &mut leaves));
        let join = &mut self.joins[join];
        join.exits.push(self.storage.changes(join.mark));
        self.builder.exit(join.label, &leaves);
    }

    /// Ends the innermost join, and returns the source's own results.
    pub(super) fn close(&mut self, types: &[Type]) -> Values {
        let Some(join) = self.joins.pop() else { return Values::new() };
        self.storage.leave(join.mark);
        let mut slots: Vec<Slot> = join.exits.iter().flatten().map(|&(slot, _)| slot).collect();
        slots.sort_unstable();
        slots.dedup();
        for (index, changes) in join.exits.iter().enumerate() {
            let mut changes = changes.iter().peekable();
            let value = |&slot: &Slot| {
                changes.next_if(|change| change.0 == slot).map_or(self.storage.get(slot), |change| change.1)
            };
            self.builder.extend_exit(join.label, index, slots.iter().map(value));
        }
        self.builder.set_location(join.location);
        let mut results = self.builder.end(join.label).into_iter();
        if !self.builder.is_reachable() {
            return Values::new();
        }
        let own = types.iter().map(|&ty| self.assemble(ty, &mut results)).collect();
        for (slot, value) in slots.into_iter().zip(results) {
            if join.exits.len() > 1 {
                self.storage.assign(&mut self.builder, slot, value)
            } else {
                self.storage.set(slot, value)
            }
        }
        own
    }

    /// Structs cross a join member by member, so that each member can fold or die on its own.
    fn flatten(&mut self, value: Value, leaves: &mut Values) {
        if self.builder.types.as_struct(self.builder.type_of(value)).is_some() {
            self.builder.parts(value).into_iter().for_each(|part| self.flatten(part, leaves));
        } else {
            leaves.push(value);
        }
    }

    fn assemble(&mut self, ty: Type, leaves: &mut impl Iterator<Item = Value>) -> Value {
        match self.builder.types.as_struct(ty).map(|definition| definition.members.len() as u32) {
            Some(count) => {
                let parts: Values =
                    (0..count).map(|index| self.assemble(self.builder.part_type(ty, index), leaves)).collect();
                self.builder.construct(ty, &parts)
            }
            None => leaves.next().unwrap_or(Value::VOID),
        }
    }
}

fn types_of(activation: &Activation<'_>, locals: &[Local]) -> Vec<Type> {
    locals.iter().map(|&local| activation.source[local].ty).collect()
}
