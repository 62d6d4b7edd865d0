//! The library's types that the compiler must recognise.

named_in_library! {
    /// A struct marked `[__builtin(..)]`. Its generic arguments say the rest.
    BuiltinType {
        /// `<T, Dimensions, Arrayed, Kind, Access, Combined, Format>`; see [`TextureShape`].
        Texture,
        Sampler,
        /// `<T, Layout>`.
        ConstantBuffer,
        TextureBuffer,
        /// `<T, Layout>`: as a constant buffer, but writable.
        StorageBlock,
        ParameterBlock,
        /// `<T, Layout>`, as are the next four.
        StructuredBuffer,
        RwStructuredBuffer,
        OrderedStructuredBuffer,
        AppendStructuredBuffer,
        ConsumeStructuredBuffer,
        ByteAddressBuffer,
        RwByteAddressBuffer,
        OrderedByteAddressBuffer,
        AccelerationStructure,
        /// A descriptor of no type, which is viewed as one that has.
        DynamicResource,
        /// `<Id>`: what the call of a function with `vk::ext_type_def` defines.
        DefinedType,
        RayQuery,
        HitObject,
        /// `<T, N>`: a struct around an array.
        InputPatch,
        OutputPatch,
        /// `<T>`: a struct around the stream's number.
        PointStream,
        LineStream,
        TriangleStream,
        /// `<T, N>`: a struct around an array.
        OutputVertices,
        OutputIndices,
        OutputPrimitives,
        /// `<T>`: a struct around a `uint2`, through which the members of `T` are reached.
        DescriptorHandle,
        /// `<T>`: a struct around a `T`, laid out as a `T`.
        Atomic,
        /// `<T, Alignment>`.
        BufferPointer,
        /// `<Opcode, Size, Alignment, Operands>`.
        SpirvType,
        /// `<T, Scope, Rows, Columns, Use>`.
        CooperativeMatrix,
        /// `<T, N>`.
        CooperativeVector,
        /// `<Rank, Clamp>`.
        TensorLayout,
        /// `<Rank, HasDimensions, P0 … P4>`.
        TensorView,
    }
}

impl BuiltinType {
    /// Whether a shader parameter of this type takes a descriptor, and no bytes.
    pub(crate) fn is_resource(self) -> bool {
        self.is_structured_buffer()
            || self.is_byte_address_buffer()
            || self.is_parameter_group()
            || matches!(
                self,
                Self::Texture | Self::Sampler | Self::AccelerationStructure | Self::DynamicResource | Self::DefinedType
            )
    }

    /// Whether values of this type have no size and no fields.
    pub(crate) fn is_opaque(self) -> bool {
        self.is_resource() || matches!(self, Self::RayQuery | Self::HitObject)
    }

    /// Whether the members of the first generic argument are reached through it.
    pub(crate) fn is_parameter_group(self) -> bool {
        matches!(self, Self::ConstantBuffer | Self::TextureBuffer | Self::StorageBlock | Self::ParameterBlock)
    }

    pub(crate) fn is_structured_buffer(self) -> bool {
        self == Self::StructuredBuffer || self.has_counter()
    }

    pub(crate) fn has_counter(self) -> bool {
        use BuiltinType::*;
        matches!(self, RwStructuredBuffer | OrderedStructuredBuffer | AppendStructuredBuffer | ConsumeStructuredBuffer)
    }

    pub(crate) fn is_byte_address_buffer(self) -> bool {
        matches!(self, Self::ByteAddressBuffer | Self::RwByteAddressBuffer | Self::OrderedByteAddressBuffer)
    }

    /// Whether it is a struct around one field, and stored as that field alone.
    pub(crate) fn is_transparent(self) -> bool {
        use BuiltinType::*;
        matches!(
            self,
            Atomic | DescriptorHandle | InputPatch | OutputPatch | OutputVertices | OutputIndices | OutputPrimitives
        )
    }

    pub(crate) fn is_stream(self) -> bool {
        matches!(self, Self::PointStream | Self::LineStream | Self::TriangleStream)
    }
}

/// The value arguments of `__Texture`, which stands behind every texture, typed buffer and subpass input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TextureShape {
    /// How many coordinates address a texel of one layer; three for a cube.
    pub dimensions: u32,
    pub is_arrayed: bool,
    pub kind: TextureKind,
    pub access: Access,
    pub is_combined: bool,
    /// An image format by Slang's number for it, or zero.
    pub format: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TextureKind {
    Plain,
    Cube,
    Multisampled,
    Buffer,
    Subpass,
    MultisampledSubpass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Access {
    Read,
    ReadWrite,
    RasterizerOrdered,
    Write,
}

impl TextureShape {
    pub(crate) fn from_arguments(values: [u32; 6]) -> Option<Self> {
        use {Access::*, TextureKind::*};
        let [dimensions, arrayed, kind, access, combined, format] = values;
        Some(Self {
            dimensions,
            is_arrayed: arrayed != 0,
            kind: *[Plain, Cube, Multisampled, Buffer, Subpass, MultisampledSubpass].get(kind as usize)?,
            access: *[Read, ReadWrite, RasterizerOrdered, Write].get(access as usize)?,
            is_combined: combined != 0,
            format,
        })
    }

    pub(crate) fn is_multisampled(self) -> bool {
        matches!(self.kind, TextureKind::Multisampled | TextureKind::MultisampledSubpass)
    }

    pub(crate) fn is_subpass(self) -> bool {
        matches!(self.kind, TextureKind::Subpass | TextureKind::MultisampledSubpass)
    }
}

/// The name under which users know the type, without its texel type.
impl std::fmt::Display for TextureShape {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let access = ["", "RW", "RasterizerOrdered", "W"][self.access as usize];
        let noun = if self.is_combined { "Sampler" } else { "Texture" };
        let array = if self.is_arrayed { "Array" } else { "" };
        match self.kind {
            TextureKind::Plain => write!(out, "{access}{noun}{}D{array}", self.dimensions),
            TextureKind::Cube => write!(out, "{access}{noun}Cube{array}"),
            TextureKind::Multisampled => write!(out, "{access}{noun}2DMS{array}"),
            TextureKind::Buffer => write!(out, "{access}Buffer"),
            TextureKind::Subpass => write!(out, "SubpassInput"),
            TextureKind::MultisampledSubpass => write!(out, "SubpassInputMS"),
        }
    }
}
