//! Turns an entry point's attributes into execution modes.

use super::attributes::{any_attribute, integer_argument, integer_attribute, string_argument};
use super::{Builder, EntryInterface, Flow, codes};
use crate::check::{Body, ExprKind};
use crate::library::{Access, BuiltinType};
use crate::options::{Denormals, Stage};
use crate::syntax::ast;
use crate::types::DeclRef;
use spirv::BuiltIn;
use spirv::ExecutionMode::{self, *};

/// An execution mode, with its one operand if it takes any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mode(pub ExecutionMode, pub Option<u32>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WorkgroupExtent<'a> {
    Fixed(u32),
    Specialized(DeclRef<'a>),
}

const FRAGMENT_FLAGS: [(&str, ExecutionMode); 11] = [
    ("earlydepthstencil", EarlyFragmentTests),
    ("vk_post_depth_coverage", EarlyFragmentTests),
    ("vk_post_depth_coverage", PostDepthCoverage),
    ("vk_early_and_late_tests", EarlyAndLateFragmentTestsAMD),
    ("vk_depth_unchanged", DepthUnchanged),
    ("vk_stencil_ref_unchanged_front", StencilRefUnchangedFrontAMD),
    ("vk_stencil_ref_greater_equal_front", StencilRefGreaterFrontAMD),
    ("vk_stencil_ref_less_equal_front", StencilRefLessFrontAMD),
    ("vk_stencil_ref_unchanged_back", StencilRefUnchangedBackAMD),
    ("vk_stencil_ref_greater_equal_back", StencilRefGreaterBackAMD),
    ("vk_stencil_ref_less_equal_back", StencilRefLessBackAMD),
];
const GENERAL_FLAGS: [(&str, ExecutionMode); 5] = [
    ("MaximallyReconverges", MaximallyReconvergesKHR),
    ("WaveOpsIncludeHelperLanes", MaximallyReconvergesKHR),
    ("QuadDerivatives", QuadDerivativesKHR),
    ("DerivativeGroupQuad", DerivativeGroupQuadsKHR),
    ("DerivativeGroupLinear", DerivativeGroupLinearKHR),
];

/// The strings that an attribute takes, and the mode that each asks for.
type Choices = &'static [(&'static str, Option<ExecutionMode>)];

const DOMAINS: Choices =
    &[("tri", Some(Triangles)), ("triangle", Some(Triangles)), ("quad", Some(Quads)), ("isoline", Some(Isolines))];
const SPACINGS: Choices = &[
    ("integer", Some(SpacingEqual)),
    ("fractional_even", Some(SpacingFractionalEven)),
    ("fractional_odd", Some(SpacingFractionalOdd)),
    ("pow2", Some(SpacingEqual)),
];
const TESSELLATED_TOPOLOGIES: Choices = &[
    ("point", Some(PointMode)),
    ("line", None),
    ("triangle_cw", Some(VertexOrderCw)),
    ("triangle_ccw", Some(VertexOrderCcw)),
];
const MESH_TOPOLOGIES: Choices =
    &[("point", Some(OutputPoints)), ("line", Some(OutputLinesEXT)), ("triangle", Some(OutputTrianglesEXT))];

impl<'a> EntryInterface<'a> {
    pub fn has_mode(&self, mode: ExecutionMode) -> bool {
        self.modes.iter().any(|known| known.0 == mode)
    }

    pub(super) fn add_mode(&mut self, mode: ExecutionMode, operand: Option<u32>) {
        if !self.modes.contains(&Mode(mode, operand)) {
            self.modes.push(Mode(mode, operand));
        }
    }

    fn add_flags(&mut self, flags: &[(&str, ExecutionMode)]) {
        let decl = self.main.function.decl;
        flags
            .iter()
            .filter(|(name, _)| decl.attribute(name).is_some())
            .for_each(|&(_, mode)| self.add_mode(mode, None));
    }
}

impl<'a> Builder<'_, 'a> {
    /// The modes that attributes and options ask for.
    pub(super) fn read_modes(&mut self, entry: &mut EntryInterface<'a>) {
        let decl = entry.main.function.decl;
        match entry.stage {
            Stage::Fragment => {
                entry.add_mode(OriginUpperLeft, None);
                entry.add_flags(&FRAGMENT_FLAGS);
                entry.add_flags(&[
                    ("RequireFullQuads", RequireFullQuadsKHR),
                    ("WaveOpsIncludeHelperLanes", RequireFullQuadsKHR),
                ]);
            }
            Stage::Compute | Stage::Task | Stage::Mesh => entry.workgroup_size = Some(self.workgroup_size(entry)),
            Stage::Geometry => {
                self.add_counted_mode(entry, "maxvertexcount", OutputVertices);
                entry.add_mode(
                    Invocations,
                    integer_attribute(self.checker, entry.main.function, "instance").or(Some(1)),
                );
            }
            Stage::Hull => self.add_counted_mode(entry, "outputcontrolpoints", OutputVertices),
            _ => {}
        }
        if matches!(entry.stage, Stage::Hull | Stage::Domain) {
            if entry.stage == Stage::Domain {
                self.require_attribute(entry, "domain");
            }
            if entry.stage == Stage::Domain
                && self.rules.spaces_domains_equally
                && decl.attribute("partitioning").is_none()
            {
                entry.add_mode(SpacingEqual, None);
            }
            for (name, choices) in
                [("domain", DOMAINS), ("partitioning", SPACINGS), ("outputtopology", TESSELLATED_TOPOLOGIES)]
            {
                self.add_chosen_mode(entry, name, choices);
            }
        } else if entry.stage == Stage::Mesh {
            self.require_attribute(entry, "outputtopology");
            self.add_chosen_mode(entry, "outputtopology", MESH_TOPOLOGIES);
        }
        if let Some(attribute) = decl.attribute("WaveSize") {
            self.check_wave_size(entry, attribute);
        }
        entry.add_flags(&GENERAL_FLAGS);
        self.check_derivative_group(entry);
        if self.options.maximal_reconvergence {
            entry.add_mode(MaximallyReconvergesKHR, None);
        }
        for (denormals, width) in self.options.denormals.into_iter().zip([16, 32, 64]) {
            match denormals {
                Denormals::Any => {}
                Denormals::Preserve => entry.add_mode(DenormPreserve, Some(width)),
                Denormals::FlushToZero => entry.add_mode(DenormFlushToZero, Some(width)),
            }
        }
    }

    /// Vulkan's host chooses the size, so the attribute is only checked.
    fn check_wave_size(&mut self, entry: &EntryInterface<'a>, attribute: &'a ast::Attribute<'a>) {
        let size_at = |position| integer_argument(self.checker, entry.main.function, attribute, position);
        let sizes: Vec<_> = (0..attribute.arguments.len()).filter_map(size_at).collect();
        let fault = match sizes[..] {
            _ if entry.stage != Stage::Compute => "only a compute shader can choose its wave size",
            _ if self.lacks_shader_model((6, 6)) => "`WaveSize` needs shader model 6.6",
            [_, _, ..] if self.lacks_shader_model((6, 8)) => "a range of wave sizes needs shader model 6.8",
            _ if !sizes.iter().all(|size| size.is_power_of_two() && (4..=128).contains(size)) => {
                "a wave size is a power of two from 4 to 128"
            }
            [least, most, ref preferred @ ..]
                if least > most || preferred.iter().any(|it| !(least..=most).contains(it)) =>
            {
                "`WaveSize` takes the least size, the greatest, and perhaps a preferred one between them"
            }
            _ => return,
        };
        self.report(codes::ENTRY_ATTRIBUTE, attribute.name.span, fault);
    }

    fn check_derivative_group(&mut self, entry: &EntryInterface<'a>) {
        use WorkgroupExtent::Fixed;
        let fault = match (
            entry.has_mode(DerivativeGroupQuadsKHR),
            entry.has_mode(DerivativeGroupLinearKHR),
            entry.workgroup_size,
        ) {
            (true, true, _) => "derivatives are taken over quads or over runs, not both",
            (true, _, None) | (_, true, None) => "only a stage with workgroups can group its derivatives",
            (true, _, Some([Fixed(x), Fixed(y), _])) if x % 2 != 0 || y % 2 != 0 => {
                "derivatives over quads need a workgroup of even width and height"
            }
            (_, true, Some([Fixed(x), Fixed(y), Fixed(z)])) if x.wrapping_mul(y).wrapping_mul(z) % 4 != 0 => {
                "derivatives over runs need a workgroup of a multiple of four threads"
            }
            _ => return,
        };
        self.report(codes::ENTRY_ATTRIBUTE, entry.main.function.decl.span(), fault);
    }

    /// The modes that follow from what a fragment shader reads and writes.
    pub(super) fn add_implied_modes(&mut self, entry: &mut EntryInterface<'a>) {
        let outputs = entry.varyings.iter().filter(|varying| varying.flow == Flow::Output);
        for value in outputs.filter_map(|varying| varying.system_value()).collect::<Vec<_>>() {
            let replaces_depth = (value.built_in == BuiltIn::FragDepth).then_some(DepthReplacing);
            replaces_depth.into_iter().chain(value.mode).for_each(|mode| entry.add_mode(mode, None));
        }
        if self.rules.groups_quads && entry.stage == Stage::Compute {
            self.group_quads(entry);
        }
        if entry.stage == Stage::Fragment && self.uses_ordered_views() {
            let reads = |built_in| entry.varyings.iter().any(|varying| varying.is(built_in));
            let mode = match (reads(BuiltIn::SampleId), reads(BuiltIn::ShadingRateKHR)) {
                (true, _) => SampleInterlockOrderedEXT,
                (_, true) => ShadingRateInterlockOrderedEXT,
                _ => PixelInterlockOrderedEXT,
            };
            entry.add_mode(mode, None);
            entry.is_interlocked = !self.reaches("beginInvocationInterlock");
        } else if entry.stage == Stage::Fragment && self.reaches("beginInvocationInterlock") {
            entry.add_mode(PixelInterlockOrderedEXT, None);
        }
    }

    /// Quad operations see the same quads as derivatives do.
    fn group_quads(&self, entry: &mut EntryInterface<'a>) {
        use WorkgroupExtent::Fixed;
        let readers = ["QuadReadLaneAt", "QuadReadAcrossX", "QuadReadAcrossY", "QuadReadAcrossDiagonal"];
        match entry.workgroup_size.filter(|_| readers.iter().any(|reader| self.reaches(reader))) {
            Some([Fixed(x), Fixed(1), Fixed(1)]) if x % 4 == 0 => entry.add_mode(DerivativeGroupLinearKHR, None),
            Some([Fixed(x), Fixed(y), _]) if x % 2 == 0 && y % 2 == 0 => entry.add_mode(DerivativeGroupQuadsKHR, None),
            _ => {}
        }
    }

    fn reaches(&self, library_function: &str) -> bool {
        let mut callees = self.checker.reached_functions().iter().map(|function| function.reference.decl);
        callees.any(|callee| callee.is_library() && callee.name.as_str() == library_function)
    }

    fn uses_ordered_views(&self) -> bool {
        let intrinsics =
            self.checker.reached_functions().iter().filter(|function| matches!(function.body, Body::Intrinsic(_)));
        intrinsics.filter_map(|function| function.signature.parameters.first()).any(|receiver| {
            matches!(
                receiver.ty.builtin(),
                Some((BuiltinType::OrderedStructuredBuffer | BuiltinType::OrderedByteAddressBuffer, _))
            ) || super::texture_shape(receiver.ty).is_some_and(|(_, shape)| shape.access == Access::RasterizerOrdered)
        })
    }

    fn workgroup_size(&mut self, entry: &EntryInterface<'a>) -> [WorkgroupExtent<'a>; 3] {
        let decl = entry.main.function.decl;
        let mut size = [WorkgroupExtent::Fixed(1); 3];
        if self.rules.requires_semantics {
            self.require_attribute(entry, "numthreads");
        }
        let listed =
            any_attribute(decl.syntax, &["numthreads", "NumThreads"]).map_or(&[][..], |attribute| attribute.arguments);
        for (axis, name) in
            ["layout_local_size_x", "layout_local_size_y", "layout_local_size_z"].into_iter().enumerate()
        {
            let argument = listed.get(axis).or_else(|| any_attribute(decl.syntax, &[name])?.arguments.first());
            size[axis] = argument
                .and_then(|argument| self.workgroup_extent(entry.main.function, argument))
                .unwrap_or(size[axis]);
        }
        size
    }

    fn workgroup_extent(&mut self, scope: DeclRef<'a>, argument: &'a ast::Expr<'a>) -> Option<WorkgroupExtent<'a>> {
        let mut value = self.checker.evaluate_for(scope, argument)?;
        while let ExprKind::Convert(inner) = value.kind {
            value = inner;
        }
        let extent = match value.kind {
            ExprKind::Global(constant) => Some(WorkgroupExtent::Specialized(constant)),
            ExprKind::Constant(count) => {
                u32::try_from(count.to_int()).ok().filter(|&count| count > 0).map(WorkgroupExtent::Fixed)
            }
            _ => None,
        };
        if extent.is_none() {
            self.report(
                codes::ENTRY_ATTRIBUTE,
                argument.span,
                "a workgroup's size must be a positive constant, or a specialization constant",
            );
        }
        extent
    }

    pub(super) fn require_attribute(&mut self, entry: &EntryInterface<'a>, name: &str) {
        let decl = entry.main.function.decl;
        if decl.attribute(name).is_none() {
            let message = format!("the {} shader `{}` needs a `{name}` attribute", entry.stage.name(), decl.name);
            self.report(codes::ENTRY_ATTRIBUTE, decl.span(), message);
        }
    }

    fn add_counted_mode(&mut self, entry: &mut EntryInterface<'a>, name: &str, mode: ExecutionMode) {
        self.require_attribute(entry, name);
        let count = integer_attribute(self.checker, entry.main.function, name);
        entry.add_mode(mode, count.or(Some(1)));
    }

    fn add_chosen_mode(&mut self, entry: &mut EntryInterface<'a>, name: &str, choices: Choices) {
        let decl = entry.main.function.decl;
        let Some(attribute) = decl.attribute(name) else { return };
        let Some(chosen) = string_argument(self.checker, decl, attribute) else { return };
        match choices.iter().find(|(choice, _)| choice.eq_ignore_ascii_case(chosen)) {
            Some(&(_, mode)) => mode.into_iter().for_each(|mode| entry.add_mode(mode, None)),
            None => {
                let names: Vec<_> = choices.iter().map(|(choice, _)| format!("`{choice}`")).collect();
                let message = format!("`{name}` of a {} shader is one of {}", entry.stage.name(), names.join(", "));
                self.report(codes::ENTRY_ATTRIBUTE, attribute.name.span, message);
            }
        }
    }
}
