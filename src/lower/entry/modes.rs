//! An entry point's execution model and modes.

use crate::interface::{EntryInterface, Mode, WorkgroupExtent};
use crate::ir::{ConstantKind, ExecutionMode, Type, Value, Values};
use crate::lower::{Lowerer, Result};
use crate::options::{SpirvVersion, Stage};
use crate::source::Span;
use spirv::{ExecutionModel, StorageClass};

pub(super) fn execution_model(stage: Stage) -> ExecutionModel {
    match stage {
        Stage::Vertex => ExecutionModel::Vertex,
        Stage::Hull => ExecutionModel::TessellationControl,
        Stage::Domain => ExecutionModel::TessellationEvaluation,
        Stage::Geometry => ExecutionModel::Geometry,
        Stage::Task => ExecutionModel::TaskEXT,
        Stage::Mesh => ExecutionModel::MeshEXT,
        Stage::Fragment => ExecutionModel::Fragment,
        Stage::Compute => ExecutionModel::GLCompute,
        Stage::RayGeneration => ExecutionModel::RayGenerationKHR,
        Stage::Intersection => ExecutionModel::IntersectionKHR,
        Stage::AnyHit => ExecutionModel::AnyHitKHR,
        Stage::ClosestHit => ExecutionModel::ClosestHitKHR,
        Stage::Miss => ExecutionModel::MissKHR,
        Stage::Callable => ExecutionModel::CallableKHR,
    }
}

impl<'a> Lowerer<'a, '_> {
    pub(super) fn execution_modes(&mut self, entry: &EntryInterface<'a>) -> Result<Vec<ExecutionMode>> {
        let mut modes = Vec::new();
        for &Mode(mode, operand) in &entry.modes {
            modes.push(ExecutionMode::new(mode, operand.map(|operand| self.builder.word(operand)).as_slice()));
        }
        if let Some(size) = entry.workgroup_size {
            modes.push(self.workgroup_size_mode(size)?);
        }
        let decl = entry.main.function.decl;
        for attribute in decl.modifiers().attributes.iter().filter(|it| it.name.name.as_str() == "vk_spvexecutionmode")
        {
            let kind = self.literal_arguments(decl, attribute)?.first().and_then(|&kind| self.builder.as_word(kind));
            modes.extend(kind.map(|kind| ExecutionMode { kind, operands: Default::default() }));
        }
        Ok(modes)
    }

    /// Also makes the size known to `WorkgroupSize()`.
    fn workgroup_size_mode(&mut self, size: [WorkgroupExtent<'a>; 3]) -> Result<ExecutionMode> {
        let mut extents = Values::new();
        for extent in size {
            extents.push(match extent {
                WorkgroupExtent::Fixed(count) => self.builder.uint(count),
                WorkgroupExtent::Specialized(constant) => self.global(constant).and_then(|place| self.read(&place))?,
            });
        }
        self.remember_workgroup_size(&extents);
        let fixed: Option<Vec<u32>> = extents.iter().map(|&extent| self.builder.as_index(extent)).collect();
        Ok(match fixed {
            Some(counts) => {
                let words: Values = counts.into_iter().map(|count| self.builder.word(count)).collect();
                ExecutionMode::new(spirv::ExecutionMode::LocalSize, &words)
            }
            None if self.options.spirv_version >= SpirvVersion::V1_6 => {
                ExecutionMode::new(spirv::ExecutionMode::LocalSizeId, &extents)
            }
            None => self.size_by_built_in(&extents)?,
        })
    }

    /// Before Vulkan 1.3, a specialized size is a constant that overrides the mode of every entry point.
    fn size_by_built_in(&mut self, extents: &[Value]) -> Result<ExecutionMode> {
        if self.interface.entry_points.iter().filter(|entry| entry.workgroup_size.is_some()).count() > 1 {
            return Ok(ExecutionMode::new(spirv::ExecutionMode::LocalSizeId, extents));
        }
        let (mut defaults, mut parts) = (Values::new(), Vec::new());
        for &extent in extents {
            let default = match self.builder.constant_kind(extent) {
                Some(&ConstantKind::Specialization { default, .. }) => default,
                _ => extent,
            };
            let count = self.builder.as_index(default).unwrap_or(1).max(1);
            defaults.push(self.builder.word(count));
            let unsigned = self.builder.convert(extent, Type::UINT);
            parts.push(self.as_specializable(unsigned)?);
        }
        let ty = self.builder.types.vector(Type::UINT, 3);
        let default = self.builder.add_constant(ty, ConstantKind::Composite(parts.into()));
        let decorations =
            [self.builder.decoration(spirv::Decoration::BuiltIn, spirv::BuiltIn::WorkgroupSize as u32)].into();
        let size = self.builder.add_constant(ty, ConstantKind::Specialization { default, name: None, decorations });
        self.builder.declared.push(size);
        Ok(ExecutionMode::new(spirv::ExecutionMode::LocalSize, &defaults))
    }

    /// Entry points share their functions, so the size is in a variable that each sets.
    fn remember_workgroup_size(&mut self, extents: &[Value]) {
        let mut functions = self.checker.reached_functions().iter();
        if !functions.any(|it| it.reference.decl.is_library() && it.reference.decl.name.as_str() == "WorkgroupSize") {
            return;
        }
        let ty = self.builder.types.vector(Type::UINT, 3);
        let extents: Values = extents.iter().map(|&extent| self.builder.convert(extent, Type::UINT)).collect();
        let size = self.builder.construct(ty, &extents);
        let new_variable = || self.builder.add_global("workgroupSize", ty, StorageClass::Private, Span::NONE).into();
        let variable = *self.resources.workgroup_size.get_or_insert_with(new_variable);
        self.builder.store(variable, size);
    }
}
