//! Writes legal IR as SPIR-V: words go into one list for each section of a module, and the lists are joined.
//!
//! Types, constants and globals are written when they are first used, so a module holds only what its code needs.

mod debug;
mod declarations;
mod disassemble;
mod entry;
mod function;
mod instruction;
mod needs;
mod requirements;
mod section;

pub use disassemble::disassemble;

use crate::diagnostics::{Diagnostic, LIMIT};
use crate::ir::grammar::Kind;
use crate::ir::{ConstantId, FunctionId, GlobalId, Module, Text, Type};
use crate::options::{Options, SpirvVersion};
use crate::source::{FileId, SourceMap, Span};
use cranelift_entity::SecondaryMap;
use declarations::Words;
use requirements::{Requirements, Resolved};
use rustc_hash::{FxHashMap, FxHashSet};
use section::Section;
use spirv::{AddressingModel, Capability, MemoryModel, Op};

type Id = u32;

/// `files` are those that were read, the main one first.
pub fn emit(module: &Module, options: &Options, sources: &SourceMap, files: &[FileId]) -> Result<Vec<u32>, Diagnostic> {
    let mut version = options.spirv_version;
    loop {
        let mut emitter = Emitter::new(module, options, sources, version);
        emitter.source_files(files);
        emitter.contents();
        // Buffers and interfaces are spelled differently in later versions, so a raised version starts afresh.
        match emitter.requirements.choose_capabilities() {
            needed if needed > version && options.spirv_version_is_minimum => version = needed,
            _ => return emitter.finish(&emitter.requirements.resolve(options, version)?),
        }
    }
}

#[derive(Default)]
struct Sections {
    imports: Section,
    entry_points: Section,
    execution_modes: Section,
    sources: Section,
    names: Section,
    processes: Section,
    annotations: Section,
    declarations: Section,
    functions: Section,
}

/// The ids of what has been written; 0 for the rest.
#[derive(Default)]
struct Ids {
    types: SecondaryMap<Type, Id>,
    constants: SecondaryMap<ConstantId, Id>,
    globals: SecondaryMap<GlobalId, Id>,
    functions: SecondaryMap<FunctionId, Id>,
    strings: SecondaryMap<Text, Id>,
    imports: Vec<(String, Id)>,
    function_types: Vec<(Vec<Id>, Id)>,
    /// Constants that the IR does not hold: words of type `uint`.
    words: FxHashMap<u32, Id>,
    last: Id,
}

struct Emitter<'e> {
    module: &'e Module,
    options: &'e Options,
    sources: &'e SourceMap,
    version: SpirvVersion,
    sections: Sections,
    ids: Ids,
    debug: debug::Written,
    requirements: Requirements<'e>,
    /// Pointer types that were declared ahead, and are defined once the type in progress is.
    forward_pointers: Vec<Type>,
    type_depth: usize,
    /// The operands of each decoration that has been written.
    decorated: FxHashSet<Words>,
    /// Functions that are named but not written yet.
    pending_functions: Vec<FunctionId>,
    /// The globals and the functions that each function names.
    references: SecondaryMap<FunctionId, (Vec<GlobalId>, Vec<FunctionId>)>,
}

impl<'e> Emitter<'e> {
    fn new(module: &'e Module, options: &'e Options, sources: &'e SourceMap, version: SpirvVersion) -> Self {
        Emitter {
            module,
            options,
            sources,
            version,
            sections: Sections::default(),
            ids: Ids::default(),
            debug: debug::Written::default(),
            requirements: Requirements::new(module),
            forward_pointers: Vec::new(),
            type_depth: 0,
            decorated: FxHashSet::default(),
            pending_functions: Vec::new(),
            references: SecondaryMap::new(),
        }
    }

    fn contents(&mut self) {
        for root in self.module.roots() {
            self.function_id(root);
        }
        let mut next = 0;
        while let Some(&id) = self.pending_functions.get(next) {
            self.function(id);
            next += 1;
        }
        self.module.entry_points.iter().for_each(|entry| self.entry_point(entry));
        for &value in &self.module.declared {
            self.module_value(value);
        }
        for (id, _) in self.module.globals.iter().filter(|(_, global)| global.is_preserved) {
            self.global(id);
        }
        if self.options.debug.rich {
            self.describe_module();
        }
        if self.module.entry_points.is_empty() {
            self.requirements.capability(Capability::Linkage);
        }
    }

    fn new_id(&mut self) -> Id {
        self.ids.last += 1;
        self.ids.last
    }

    fn finish(&self, resolved: &Resolved) -> Result<Vec<u32>, Diagnostic> {
        const GENERATOR: u32 = 0;
        let mut head = Section::default();
        head.words.extend([spirv::MAGIC_NUMBER, 1 << 16 | self.version.minor() << 8, GENERATOR, self.ids.last + 1, 0]);
        resolved.capabilities.iter().for_each(|&capability| head.push(Op::Capability, &[capability]));
        resolved.extensions.iter().for_each(|extension| head.push_with_string(Op::Extension, &[], extension, &[]));
        head.words.extend(&self.sections.imports.words);
        let has = |capability| resolved.capabilities.contains(&(capability as u32));
        let is_physical = has(Capability::PhysicalStorageBufferAddresses);
        let addressing = if is_physical { AddressingModel::PhysicalStorageBuffer64 } else { AddressingModel::Logical };
        let memory = if has(Capability::VulkanMemoryModel) { MemoryModel::Vulkan } else { MemoryModel::GLSL450 };
        head.push(Op::MemoryModel, &[addressing as u32, memory as u32]);
        if has(Capability::BindlessTextureNV) {
            head.push(Op::SamplerImageAddressingModeNV, &[64]);
        }
        let all = &self.sections;
        let sections = [
            &head,
            &all.entry_points,
            &all.execution_modes,
            &all.sources,
            &all.names,
            &all.processes,
            &all.annotations,
            &all.declarations,
            &all.functions,
        ];
        if let Some(entry) = sections.iter().find_map(|section| Kind::Opcode.entry(section.too_long?)) {
            let span = self.module.entry_points.first().map_or(Span::NONE, |entry| entry.span);
            let message = format!("this needs an `{}` of more than the 65,535 words that SPIR-V allows", entry.name());
            return Err(Diagnostic::new(LIMIT, span, message));
        }
        Ok(sections.map(|section| &section.words[..]).concat())
    }
}
