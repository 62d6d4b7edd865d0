//! Writes entry points, with their interfaces and execution modes.

use super::declarations::Words;
use super::{Emitter, Id};
use crate::ir::grammar::Kind;
use crate::ir::{EntryPoint, ExecutionMode, GlobalId};
use crate::options::SpirvVersion;
use cranelift_entity::EntitySet;
use spirv::{Op, StorageClass};

impl Emitter<'_> {
    pub(super) fn entry_point(&mut self, entry: &EntryPoint) {
        let function = self.function_id(entry.function);
        self.requirements.span = Some(entry.span);
        self.requirements.entry(Kind::ExecutionModel.entry(entry.model as u32));
        let mut interface = Vec::new();
        for global in self.globals_of(entry) {
            let id = self.global(global);
            self.need_built_in(global, entry.model);
            // Before SPIR-V 1.4, the interface is only the stage's inputs and outputs.
            if self.version >= SpirvVersion::V1_4
                || matches!(self.module.storage(global), StorageClass::Input | StorageClass::Output)
            {
                interface.push(id);
            }
        }
        self.sections.entry_points.push_with_string(
            Op::EntryPoint,
            &[entry.model as u32, function],
            &entry.name,
            &interface,
        );
        entry.modes.iter().for_each(|mode| self.execution_mode(function, mode));
    }

    /// The globals that an entry point lists or uses, in the order of their declarations.
    fn globals_of(&self, entry: &EntryPoint) -> Vec<GlobalId> {
        let mut globals = entry.interface.clone();
        globals.extend(self.module.globals.iter().filter(|(_, global)| global.is_preserved).map(|(id, _)| id));
        let (mut pending, mut seen) = (vec![entry.function], EntitySet::new());
        while let Some(function) = pending.pop() {
            let (named, callees) = &self.references[function];
            globals.extend(named);
            pending.extend(callees.iter().filter(|&&callee| seen.insert(callee)));
        }
        globals.sort_unstable();
        globals.dedup();
        globals
    }

    fn execution_mode(&mut self, function: Id, mode: &ExecutionMode) {
        let has_ids = mode.operands.iter().any(|&operand| self.module.as_word(operand).is_none());
        if mode.kind == spirv::ExecutionMode::LocalSizeId as u32 {
            self.requirements.at_least(SpirvVersion::V1_6, "a specialized workgroup size beside other entry points");
        } else if has_ids {
            self.requirements.at_least(SpirvVersion::V1_2, "OpExecutionModeId");
        }
        let words = self.module_operands(
            Kind::ExecutionMode.entry(mode.kind),
            Words::from_slice(&[function, mode.kind]),
            &mode.operands,
        );
        self.sections.execution_modes.push(if has_ids { Op::ExecutionModeId } else { Op::ExecutionMode }, &words);
    }
}
