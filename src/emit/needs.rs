//! The capabilities that depend on types and operands, which the instruction grammar does not tell.

use super::Emitter;
use crate::ir::grammar::Kind;
use crate::ir::{Function, GlobalId, ImageType, Local, Marks, Type, TypeKind, Value};
use crate::options::SpirvVersion;
use spirv::Capability::{self, *};
use spirv::{BuiltIn, Dim, ExecutionModel, ImageFormat, Op, Scope, StorageClass};

impl Emitter<'_> {
    fn need(&mut self, capability: impl Into<Option<Capability>>) {
        capability.into().into_iter().for_each(|capability| self.requirements.capability(capability));
    }

    pub(super) fn need_type(&mut self, ty: Type) {
        match self.module.types[ty] {
            TypeKind::Int { width: 8, .. } => self.need(Int8),
            TypeKind::Int { width: 16, .. } => self.need(Int16),
            TypeKind::Int { width: 64, .. } => self.need(Int64),
            TypeKind::Float { width: 16 } => self.need(Float16),
            TypeKind::Float { width: 64 } => self.need(Float64),
            TypeKind::Image(image) => self.need_image(image),
            TypeKind::Pointer { pointee, storage, .. } => {
                self.requirements.entry(Kind::StorageClass.entry(self.storage(storage) as u32));
                if storage == StorageClass::PhysicalStorageBuffer {
                    self.need_narrow_storage(pointee, storage);
                }
            }
            _ => {}
        }
    }

    fn need_image(&mut self, image: ImageType) {
        self.requirements.entry(Kind::ImageFormat.entry(image.format as u32));
        self.need(match (image.dim, image.is_storage) {
            (Dim::Dim1D, false) => Some(Sampled1D),
            (Dim::Dim1D, true) => Some(Image1D),
            (Dim::DimBuffer, false) => Some(SampledBuffer),
            (Dim::DimBuffer, true) => Some(ImageBuffer),
            (Dim::DimCube, false) if image.is_arrayed => Some(SampledCubeArray),
            (Dim::DimCube, true) if image.is_arrayed => Some(ImageCubeArray),
            (Dim::DimSubpassData, _) => Some(InputAttachment),
            (_, true) if image.is_multisampled => Some(StorageImageMultisample),
            _ => None,
        });
        self.need((image.is_storage && image.is_multisampled && image.is_arrayed).then_some(ImageMSArray));
        self.need((self.module.types.width(image.sampled_type) == 64).then_some(Int64ImageEXT));
    }

    pub(super) fn need_global(&mut self, global: GlobalId) {
        let Some((pointee, storage)) = self.module.types.as_pointer(self.module.globals[global].ty) else { return };
        self.need(
            matches!(self.module.types[pointee], TypeKind::Array { length: None, .. })
                .then_some(RuntimeDescriptorArray),
        );
        self.need_narrow_storage(pointee, storage);
        self.need_variable(self.module.globals[global].ty);
    }

    pub(super) fn need_variable(&mut self, ty: Type) {
        let types = &self.module.types;
        let is_logical_pointer = |leaf| types.as_pointer(leaf).is_some() && !types.is_physical_pointer(leaf);
        self.need(
            types
                .as_pointer(ty)
                .is_some_and(|(pointee, _)| types.holds(pointee, &is_logical_pointer))
                .then_some(VariablePointers),
        );
    }

    pub(super) fn need_phi(&mut self, ty: Type) {
        let types = &self.module.types;
        self.need((types.as_pointer(ty).is_some() && !types.is_physical_pointer(ty)).then_some(VariablePointers));
    }

    fn need_narrow_storage(&mut self, pointee: Type, storage: StorageClass) {
        let (for_8, for_16) = match storage {
            StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => {
                (Some(StorageBuffer8BitAccess), StorageBuffer16BitAccess)
            }
            StorageClass::Uniform => (Some(UniformAndStorageBuffer8BitAccess), UniformAndStorageBuffer16BitAccess),
            StorageClass::PushConstant => (Some(StoragePushConstant8), StoragePushConstant16),
            StorageClass::Input | StorageClass::Output => (None, StorageInputOutput16),
            _ => return,
        };
        let types = &self.module.types;
        let holds = |width| types.holds(pointee, &|leaf| types.width(leaf) == width);
        self.need(for_8.filter(|_| holds(8)));
        self.need(holds(16).then_some(for_16));
    }

    /// The grammar lists capabilities for these built-ins, but each serves only some stages.
    pub(super) fn need_built_in(&mut self, global: GlobalId, model: ExecutionModel) {
        let is_before_geometry = matches!(model, ExecutionModel::Vertex | ExecutionModel::TessellationEvaluation);
        self.need(match self.module.globals[global].built_in() {
            Some(BuiltIn::Layer | BuiltIn::ViewportIndex) if is_before_geometry => Some(ShaderViewportIndexLayerEXT),
            Some(BuiltIn::ViewportIndex) if !matches!(model, ExecutionModel::MeshEXT | ExecutionModel::MeshNV) => {
                Some(MultiViewport)
            }
            _ => None,
        });
    }

    /// Vulkan 1.0 knows subgroups only through its extensions.
    pub(super) fn need_barrier_scope(&mut self, scope: Value) {
        let is_subgroup = self.module.as_index(scope) == Some(Scope::Subgroup as u32);
        self.need((is_subgroup && self.version < SpirvVersion::V1_3).then_some(SubgroupVoteKHR));
    }

    pub(super) fn need_scope(&mut self, scope: Value) {
        match self.module.as_index(scope).and_then(Scope::from_u32) {
            Some(Scope::Device) if self.module.uses_vulkan_memory_model => self.need(VulkanMemoryModelDeviceScope),
            Some(Scope::Subgroup) => self.need((self.version >= SpirvVersion::V1_3).then_some(GroupNonUniform)),
            _ => {}
        }
    }

    pub(super) fn need_instruction(&mut self, function: &Function, local: Local, op: Op) {
        let (module, operands, ty) = (self.module, function.operands(local), function[local].ty);
        let first = operands.first().map_or(Type::VOID, |&first| module.type_of(function, first));
        let has_no_format = || {
            module
                .types
                .as_image(first)
                .is_some_and(|image| image.format == ImageFormat::Unknown && image.dim != Dim::DimSubpassData)
        };
        let by_width = |choices: [Capability; 3]| choices[(module.types.width(ty) / 32) as usize % 3];
        match op {
            Op::ImageRead | Op::ImageSparseRead if has_no_format() => self.need(StorageImageReadWithoutFormat),
            Op::ImageWrite if has_no_format() => self.need(StorageImageWriteWithoutFormat),
            Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT if module.types.is_vector(ty) => {
                self.need(AtomicFloat16VectorNV)
            }
            Op::AtomicFAddEXT => self.need(by_width([AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT])),
            Op::AtomicFMinEXT | Op::AtomicFMaxEXT => {
                self.need(by_width([AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT]))
            }
            _ if (Op::AtomicLoad..=Op::AtomicXor).contains(&op) => {
                let target = module.types.as_pointer(first).map_or(ty, |(pointee, _)| pointee);
                self.need(
                    (module.types.is_integer(target) && module.types.width(target) == 64).then_some(Int64Atomics),
                );
            }
            _ if (Op::SDot..=Op::SUDotAccSat).contains(&op) => {
                self.need(if module.types.is_vector(first) { DotProductInputAll } else { DotProductInput4x8BitPacked });
            }
            Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast if operands[2].as_constant().is_none() => {
                self.requirements.at_least(SpirvVersion::V1_5, "a broadcast from a lane that is no constant");
            }
            Op::CopyLogical | Op::PtrEqual | Op::PtrNotEqual => {
                self.requirements.at_least(SpirvVersion::V1_4, "this instruction")
            }
            Op::Select | Op::PtrAccessChain => self.need_phi(ty),
            Op::AccessChain if function[local].marks.contains(Marks::NON_UNIFORM) => {
                self.need(self.non_uniform_indexing(first))
            }
            _ => {}
        }
    }

    /// The capability to index this array of descriptors differently in different invocations.
    fn non_uniform_indexing(&self, array: Type) -> Option<Capability> {
        let types = &self.module.types;
        let (pointee, storage) = types.as_pointer(array)?;
        let element = types.scalar(pointee);
        Some(match (storage, types.as_image(element).map(|image| (image.dim, image.is_storage))) {
            (StorageClass::StorageBuffer, _) => StorageBufferArrayNonUniformIndexing,
            (StorageClass::Uniform, _) => UniformBufferArrayNonUniformIndexing,
            (_, Some((Dim::DimSubpassData, _))) => InputAttachmentArrayNonUniformIndexing,
            (_, Some((Dim::DimBuffer, false))) => UniformTexelBufferArrayNonUniformIndexing,
            (_, Some((Dim::DimBuffer, true))) => StorageTexelBufferArrayNonUniformIndexing,
            (_, Some((_, true))) => StorageImageArrayNonUniformIndexing,
            (_, Some((_, false))) => SampledImageArrayNonUniformIndexing,
            _ if types[element] == TypeKind::Sampler => SampledImageArrayNonUniformIndexing,
            _ => return None,
        })
    }
}
