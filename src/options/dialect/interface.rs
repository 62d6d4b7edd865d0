//! How the dialects differ in bindings, locations and layout.

use crate::options::{BufferLayout, MatrixOrder, Options};

/// A way to place the members of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LayoutRule {
    Std140,
    Std430,
    /// As `Std140`, but a vector is aligned like its components unless it would straddle 16 bytes.
    RelaxedStd140,
    RelaxedStd430,
    /// Direct3D's constant buffers: as `RelaxedStd140`, with no padding after an aggregate's last part.
    DirectX,
    /// Everything is aligned like its widest scalar.
    Scalar,
    /// As `Scalar`, with a struct's size rounded up to its alignment.
    PaddedScalar,
    /// As `PaddedScalar`, with a `bool` of one byte.
    C,
}

impl LayoutRule {
    /// The width of a stored `bool`.
    pub fn bool_bits(self) -> u32 {
        if self == LayoutRule::C { 8 } else { 32 }
    }
}

/// How resources get the bindings that the source does not give them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BindingScheme {
    /// DXC's: arrays of structs are taken apart, a buffer follows the resources in it, and counters stand alone.
    ByResource,
    /// slangc's: each parameter takes one range, a buffer before the resources in it and a counter after its buffer.
    ByParameter,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct InterfaceRules {
    pub uniform_layout: LayoutRule,
    pub storage_layout: LayoutRule,
    pub push_constant_layout: LayoutRule,
    pub shader_record_layout: LayoutRule,
    /// Of the push constants or the shader record that an entry point's `uniform` parameters make.
    pub entry_parameter_layout: LayoutRule,
    /// Of what a pointer points to.
    pub pointer_layout: LayoutRule,
    /// Of what `Load<T>` reads from a byte-address buffer.
    pub raw_layout: LayoutRule,
    pub raw_matrix_order: MatrixOrder,
    pub bindings: BindingScheme,
    /// A storage image of `float` texels has 32-bit channels, rather than an unknown format.
    pub infers_float_formats: bool,
    /// Texels of 16-bit, `unorm` and `snorm` types imply narrow channels.
    pub infers_narrow_formats: bool,
    /// Each stage variable needs a semantic, of its own, and either all have explicit locations or none has.
    pub requires_semantics: bool,
    /// A semantic that starts with `SV_` must be a known one.
    pub rejects_unknown_system_values: bool,
    /// The result's locations come before those of `out` parameters.
    pub numbers_result_first: bool,
    /// A field's location counts from its struct's, and a parameter without one takes the first gap that fits.
    pub relative_locations: bool,
    /// Locations between hull and domain shaders go by the order of their semantics.
    pub sorts_patch_locations: bool,
    /// A system value's variable has the kind of its scalars, and is a vector only if it is one.
    pub checks_system_value_types: bool,
    /// What a later shader model than the profile's brought is an error.
    pub obeys_shader_model: bool,
    /// Attributes and registers that do not suit their declarations are errors.
    pub checks_annotations: bool,
    /// In a shader that calls `GetAttributeAtVertex`, every `nointerpolation` input has a value for each vertex.
    /// Otherwise the inputs that it is called on have, whatever their interpolation.
    pub spreads_flat_inputs: bool,
    /// A `bool` and an `SV_InstanceID` cross stages as an `int`, not a `uint`.
    pub prefers_signed_carriers: bool,
    /// A column-major matrix crosses stages as its columns.
    pub orders_stage_matrices: bool,
    /// `SV_VertexID` starts at zero in every draw.
    pub subtracts_base_vertex: bool,
    pub subtracts_base_instance: bool,
    /// A domain shader that names no partitioning has integer partitioning.
    pub spaces_domains_equally: bool,
    /// Quad operations arrange a compute shader's threads as derivatives do.
    pub groups_quads: bool,
    /// `uniform` parameters of an entry point are shader parameters, rather than stage inputs.
    pub has_entry_uniforms: bool,
    /// A descriptor stays declared, if that needs no device feature, when optimising removes the code that names it.
    pub declares_named_descriptors: bool,
    /// A geometry shader that names no input primitive takes triangles.
    pub assumes_triangles: bool,
    /// Variables and blocks are called `in.var.TEXCOORD0` and `type.Lights`.
    pub has_prefixed_names: bool,
}

impl InterfaceRules {
    pub fn hlsl(options: &Options) -> Self {
        use LayoutRule::*;
        let (uniform_layout, storage_layout) = match options.layout {
            BufferLayout::Dialect => (RelaxedStd140, RelaxedStd430),
            BufferLayout::Std => (Std140, Std430),
            BufferLayout::DirectX => (DirectX, PaddedScalar),
            BufferLayout::Scalar | BufferLayout::C => (PaddedScalar, PaddedScalar),
        };
        let is_legacy = options.legacy_raw_buffer_matrix_order;
        InterfaceRules {
            uniform_layout,
            storage_layout,
            push_constant_layout: storage_layout,
            shader_record_layout: storage_layout,
            entry_parameter_layout: storage_layout,
            pointer_layout: storage_layout,
            raw_layout: PaddedScalar,
            raw_matrix_order: if is_legacy { MatrixOrder::Row } else { MatrixOrder::Column },
            bindings: BindingScheme::ByResource,
            infers_float_formats: true,
            infers_narrow_formats: false,
            requires_semantics: true,
            rejects_unknown_system_values: false,
            numbers_result_first: true,
            relative_locations: false,
            sorts_patch_locations: true,
            checks_system_value_types: false,
            obeys_shader_model: true,
            checks_annotations: true,
            spreads_flat_inputs: true,
            prefers_signed_carriers: false,
            orders_stage_matrices: false,
            subtracts_base_vertex: options.nonzero_base_vertex,
            subtracts_base_instance: options.nonzero_base_instance,
            spaces_domains_equally: false,
            groups_quads: true,
            has_entry_uniforms: false,
            declares_named_descriptors: false,
            assumes_triangles: false,
            has_prefixed_names: true,
        }
    }

    pub fn slang(options: &Options) -> Self {
        use LayoutRule::*;
        let (uniform_layout, storage_layout) = match options.layout {
            BufferLayout::Dialect | BufferLayout::Std => (Std140, Std430),
            BufferLayout::DirectX => (DirectX, Scalar),
            BufferLayout::Scalar => (Scalar, Scalar),
            BufferLayout::C => (C, C),
        };
        InterfaceRules {
            uniform_layout,
            storage_layout,
            push_constant_layout: if uniform_layout == DirectX { DirectX } else { storage_layout },
            shader_record_layout: uniform_layout,
            entry_parameter_layout: if uniform_layout == DirectX { Std430 } else { storage_layout },
            pointer_layout: if options.layout == BufferLayout::C { C } else { Scalar },
            raw_layout: if options.layout == BufferLayout::Std { Std430 } else { Scalar },
            raw_matrix_order: options.matrix_order,
            bindings: BindingScheme::ByParameter,
            infers_float_formats: false,
            infers_narrow_formats: true,
            requires_semantics: false,
            rejects_unknown_system_values: true,
            numbers_result_first: false,
            relative_locations: true,
            sorts_patch_locations: false,
            checks_system_value_types: true,
            obeys_shader_model: false,
            checks_annotations: false,
            spreads_flat_inputs: false,
            prefers_signed_carriers: true,
            orders_stage_matrices: true,
            subtracts_base_vertex: true,
            subtracts_base_instance: true,
            spaces_domains_equally: true,
            groups_quads: false,
            has_entry_uniforms: true,
            declares_named_descriptors: true,
            assumes_triangles: true,
            has_prefixed_names: false,
        }
    }
}
