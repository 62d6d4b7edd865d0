//! Collects what a module needs, and chooses the capabilities and extensions that give it.
//!
//! The grammar says "one of these". Which to prefer, and what each version of SPIR-V has, are the tables here.

use crate::diagnostics::Diagnostic;
use crate::ir::grammar::{Entry, Kind};
use crate::ir::{Location, Module};
use crate::legalize::codes;
use crate::options::{Options, SpirvVersion, TargetEnv};
use crate::source::Span;
use SpirvVersion::*;
use spirv::Capability;
use std::collections::BTreeSet;

/// The version that has made an extension a part of SPIR-V itself.
fn absorbed_by(extension: &str) -> Option<SpirvVersion> {
    Some(match extension.strip_prefix("SPV_")? {
        "KHR_shader_draw_parameters" | "KHR_16bit_storage" | "KHR_device_group" | "KHR_multiview" => V1_3,
        "KHR_storage_buffer_storage_class" | "KHR_variable_pointers" => V1_3,
        "KHR_float_controls" | "KHR_no_integer_wrap_decoration" => V1_4,
        "GOOGLE_decorate_string" | "GOOGLE_hlsl_functionality1" => V1_4,
        "KHR_8bit_storage" | "EXT_descriptor_indexing" | "KHR_vulkan_memory_model" => V1_5,
        "KHR_physical_storage_buffer" | "EXT_physical_storage_buffer" => V1_5,
        "KHR_integer_dot_product" | "KHR_non_semantic_info" | "KHR_terminate_invocation" => V1_6,
        "EXT_demote_to_helper_invocation" => V1_6,
        _ => return None,
    })
}

/// The first version that has a capability.
fn first_version(capability: Capability) -> SpirvVersion {
    use Capability::*;
    match capability {
        _ if (GroupNonUniform..=GroupNonUniformQuad).contains(&capability) => V1_3,
        VulkanMemoryModel | GroupNonUniformRotateKHR | GroupNonUniformPartitionedEXT | StorageBuffer8BitAccess => V1_3,
        RayTracingKHR | MeshShadingEXT | ShaderInvocationReorderNV | ShaderInvocationReorderEXT => V1_4,
        RayTracingLinearSweptSpheresGeometryNV | RayTracingSpheresGeometryNV => V1_4,
        ShaderLayer | ShaderViewportIndex => V1_5,
        _ => V1_0,
    }
}

/// Lower is better: Khronos, then several vendors, then one.
fn vendor_rank(extension: &str) -> usize {
    ["SPV_KHR_", "SPV_EXT_"].iter().take_while(|prefix| !extension.starts_with(*prefix)).count()
}

/// An entry of the grammar that the module uses, and the first place where it does.
struct Use {
    entry: &'static Entry,
    span: Span,
}

pub struct Requirements<'r> {
    module: &'r Module,
    /// The place of what is being written: a span if there is one, else the location.
    pub span: Option<Span>,
    pub location: Location,
    uses: Vec<Use>,
    requested_capabilities: BTreeSet<u32>,
    requested_extensions: BTreeSet<String>,
    /// The latest version that something needs, what that is and where.
    version: (SpirvVersion, &'static str, Span),
}

pub struct Resolved {
    pub capabilities: BTreeSet<u32>,
    pub extensions: BTreeSet<String>,
}

impl<'r> Requirements<'r> {
    pub fn new(module: &'r Module) -> Self {
        let mut requirements = Requirements {
            module,
            span: None,
            location: Location::NONE,
            uses: Vec::new(),
            requested_capabilities: BTreeSet::new(),
            requested_extensions: module.extensions.iter().cloned().collect(),
            version: (V1_0, "", Span::NONE),
        };
        requirements.capability(Capability::Shader);
        module.capabilities.iter().for_each(|&number| requirements.capability_number(number));
        if module.uses_vulkan_memory_model {
            requirements.capability(Capability::VulkanMemoryModel);
            requirements.requested_extension("SPV_KHR_vulkan_memory_model");
        }
        requirements
    }

    fn here(&self) -> Span {
        self.span.unwrap_or_else(|| self.module.span(self.location))
    }

    #[inline]
    pub fn entry(&mut self, entry: Option<&'static Entry>) {
        if let Some(entry) = entry.filter(|entry| entry.has_requirements())
            && !self.uses.iter().any(|known| std::ptr::eq(known.entry, entry))
        {
            self.uses.push(Use { entry, span: self.here() });
        }
    }

    pub fn capability(&mut self, capability: Capability) {
        self.capability_number(capability as u32);
    }

    pub fn capability_number(&mut self, number: u32) {
        if self.requested_capabilities.insert(number)
            && let Some(entry) = Kind::Capability.entry(number)
        {
            self.uses.push(Use { entry, span: self.here() });
        }
    }

    /// An extension that the source names, which is therefore allowed.
    pub fn requested_extension(&mut self, name: &str) {
        self.requested_extensions.insert(name.into());
    }

    pub fn instruction_set(&mut self, name: &str) {
        if name.starts_with("NonSemantic.") {
            self.requested_extension("SPV_KHR_non_semantic_info");
        } else if name.starts_with("SPV_") {
            self.requested_extension(name);
        }
    }

    pub fn at_least(&mut self, version: SpirvVersion, what: &'static str) {
        self.at_least_at(version, what, self.here());
    }

    fn at_least_at(&mut self, version: SpirvVersion, what: &'static str, span: Span) {
        if version > self.version.0 {
            self.version = (version, what, span);
        }
    }

    /// Settles the capabilities, and returns the version that the module needs.
    pub fn choose_capabilities(&mut self) -> SpirvVersion {
        let mut choices: Vec<_> = self
            .uses
            .iter()
            .filter(|used| used.entry.kind != Kind::Capability)
            .map(|used| (used.entry, used.span))
            .collect();
        // What has no alternative comes first, since it may settle what has. The stage is such a thing.
        choices.sort_by_key(|(entry, _)| (entry.kind != Kind::ExecutionModel, entry.capabilities().len()));
        for (entry, span) in choices {
            let is_given =
                |&wanted: &u32| self.requested_capabilities.iter().any(|&declared| implies(declared, wanted));
            let rank = |&&number: &&u32| {
                let extensions = Kind::Capability.entry(number).into_iter().flat_map(Entry::extensions);
                (implies(number, Capability::Kernel as u32), extensions.map(vendor_rank).min(), number)
            };
            if let Some(&best) =
                entry.capabilities().iter().min_by_key(rank).filter(|_| !entry.capabilities().iter().any(is_given))
            {
                self.span = Some(span);
                self.capability_number(best);
            }
        }
        for index in 0..self.uses.len() {
            let Use { entry, span } = self.uses[index];
            if let Some(capability) = Capability::from_u32(entry.number).filter(|_| entry.kind == Kind::Capability) {
                self.at_least_at(first_version(capability), entry.name(), span);
            }
        }
        self.version.0
    }

    pub fn resolve(&self, options: &Options, version: SpirvVersion) -> Result<Resolved, Diagnostic> {
        if let (needed, what, span) = self.version
            && needed > version
        {
            let environment = TargetEnv::first_with(needed).name();
            return Err(Diagnostic::new(
                codes::TARGET,
                span,
                format!("{what} needs SPIR-V {needed}, but the target is {version}"),
            )
            .note(format!("choose the target environment `{environment}` or a later one")));
        }
        let is_absorbed = |name: &str| absorbed_by(name).is_some_and(|since| since <= version);
        let mut extensions: BTreeSet<String> =
            self.requested_extensions.iter().filter(|name| !is_absorbed(name)).cloned().collect();
        // An enumerant with a capability gets its extension through that.
        let is_direct = |used: &&Use| {
            used.entry.kind != Kind::Capability
                && (used.entry.kind == Kind::Opcode
                    || used.entry.capabilities().iter().all(|&number| number == Capability::Shader as u32))
        };
        let of_capabilities = self.uses.iter().filter(|used| used.entry.kind == Kind::Capability);
        for &Use { entry, span } in of_capabilities.chain(self.uses.iter().filter(is_direct)) {
            let best = entry.extensions().min_by_key(|&name| (!options.allows_extension(name), vendor_rank(name)));
            match best {
                Some(_) if entry.extensions().any(|name| is_absorbed(name) || extensions.contains(name)) => {}
                Some(name) if !options.allows_extension(name) => {
                    let message =
                        format!("{} needs the extension `{name}`, which is not among those allowed", entry.name());
                    return Err(Diagnostic::new(codes::TARGET, span, message));
                }
                _ => extensions.extend(best.map(String::from)),
            }
        }
        Ok(Resolved { capabilities: self.requested_capabilities.clone(), extensions })
    }
}

fn implies(declared: u32, wanted: u32) -> bool {
    declared == wanted
        || Kind::Capability
            .entry(declared)
            .is_some_and(|entry| entry.capabilities().iter().any(|&implied| implies(implied, wanted)))
}
