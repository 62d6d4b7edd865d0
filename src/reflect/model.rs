//! What a host must know to use a module. `docs/reflection.md` describes its JSON form.

use crate::options::Stage;

/// Declares public data that the command line also stores as JSON.
macro_rules! data {
    ($($(#[$meta:meta])* pub $kind:ident $name:ident $body:tt)*) => {$(
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        $(#[$meta])*
        pub $kind $name $body
    )*};
}

data! {
    /// The interface of a module.
    #[derive(Default)]
    pub struct Reflection {
        /// In the module's order.
        pub entry_points: Vec<EntryPoint>,
        /// Every declared descriptor, used or not, by set and binding.
        pub bindings: Vec<Binding>,
        /// Blocks of push constants.
        pub push_constants: Vec<Block>,
        /// Blocks in the shader binding table.
        pub shader_records: Vec<Block>,
        /// Constants that a pipeline may replace.
        pub specialization_constants: Vec<SpecializationConstant>,
        /// What [`Type::Struct`] refers to. Each comes after those that it holds.
        pub structs: Vec<Struct>,
        /// The types that values of interface type may have.
        pub conformances: Vec<Conformance>,
        /// By SPIR-V's names.
        pub capabilities: Vec<String>,
        /// By SPIR-V's names.
        pub extensions: Vec<String>,
    }

    /// A shader.
    pub struct EntryPoint {
        /// Its name in the module.
        pub name: String,
        /// Its place in a pipeline.
        pub stage: Stage,
        /// A length that is a specialization constant has that constant's default.
        pub workgroup_size: Option<[u32; 3]>,
        /// What the previous stage or the pipeline gives it.
        pub inputs: Vec<StageVariable>,
        /// What it gives the next stage or the pipeline.
        pub outputs: Vec<StageVariable>,
        /// Its user-defined attributes.
        pub attributes: Vec<Attribute>,
    }

    /// An input or an output of a stage.
    pub struct StageVariable {
        /// With the path from the parameter, as in `input.normal`.
        pub name: String,
        /// As written.
        pub semantic: Option<String>,
        /// Absent for a built-in.
        pub location: Option<u32>,
        /// The first component of the location that it takes.
        pub component: u32,
        /// The source gives the location by an attribute.
        pub has_explicit_location: bool,
        /// By SPIR-V's name.
        pub built_in: Option<String>,
        /// For one vertex.
        #[cfg_attr(feature = "cli", serde(rename = "type"))]
        pub ty: Type,
        /// The compiled code reads or writes it.
        pub is_used: bool,
    }

    /// A descriptor, or an array of them.
    pub struct Binding {
        /// With the path from the parameter, as in `material.albedo`.
        pub name: String,
        /// The descriptor set.
        pub set: u32,
        /// The number within the set.
        pub binding: u32,
        /// What the host must put there.
        pub descriptor_type: DescriptorType,
        /// Absent where it is unbounded or a specialization constant.
        pub count: Option<u32>,
        /// The name of its type in the source, such as `RWTexture2D<float4>`.
        pub source_type: String,
        /// The shader can write through it.
        pub is_writable: bool,
        /// The layout of a buffer, or the texel of a texture.
        pub contents: Option<Type>,
        /// The names of the entry points whose compiled code uses it.
        pub used_by: Vec<String>,
        /// Its user-defined attributes.
        pub attributes: Vec<Attribute>,
    }

    /// As `VkDescriptorType`.
    #[derive(Copy, Eq)]
    pub enum DescriptorType {
        /// `SamplerState`
        Sampler,
        /// `Sampler2D`, or a texture and a sampler that are marked as one.
        CombinedImageSampler,
        /// `Texture2D`
        SampledImage,
        /// `RWTexture2D`
        StorageImage,
        /// `Buffer`
        UniformTexelBuffer,
        /// `RWBuffer`
        StorageTexelBuffer,
        /// `ConstantBuffer`
        UniformBuffer,
        /// A structured or byte-address buffer, or a counter.
        StorageBuffer,
        /// `SubpassInput`
        InputAttachment,
        /// `RaytracingAccelerationStructure`
        AccelerationStructure,
    }

    /// Bytes that take no descriptor.
    pub struct Block {
        /// The variable's name.
        pub name: String,
        /// Their layout.
        pub contents: Type,
        /// The names of the entry points whose compiled code uses it.
        pub used_by: Vec<String>,
    }

    /// A constant that a pipeline may replace.
    pub struct SpecializationConstant {
        /// The variable's name.
        pub name: String,
        /// `VkSpecializationMapEntry::constantID`
        pub id: u32,
        /// Its type.
        pub scalar: Scalar,
        /// Its value if it is not replaced.
        pub default: Option<Value>,
    }

    /// A struct under one layout rule.
    pub struct Struct {
        /// Its name in the source.
        pub name: String,
        /// In bytes.
        pub size: u32,
        /// Those that take bytes.
        pub members: Vec<Member>,
    }

    /// A member of a struct.
    pub struct Member {
        /// Its name in the source.
        pub name: String,
        /// In bytes, from the start of the struct.
        pub offset: u32,
        /// In bytes.
        pub size: u32,
        /// Its layout.
        #[cfg_attr(feature = "cli", serde(rename = "type"))]
        pub ty: Type,
        /// Its user-defined attributes.
        pub attributes: Vec<Attribute>,
    }

    /// A type, with its layout in bytes.
    #[cfg_attr(feature = "cli", serde(tag = "kind"))]
    pub enum Type {
        /// One number. An enum is its underlying integer.
        Scalar {
            /// Its type.
            scalar: Scalar,
        },
        /// A vector.
        Vector {
            /// The type of its components.
            scalar: Scalar,
            /// How many there are.
            count: u32,
        },
        /// A matrix, in the source language's terms: `float3x4` has three rows.
        Matrix {
            /// The type of its elements.
            scalar: Scalar,
            /// How many rows it has.
            rows: u32,
            /// How many columns it has.
            columns: u32,
            /// Whether the elements of a row lie side by side, or those of a column.
            is_row_major: bool,
            /// From one such run to the next. Absent where all the elements are one run.
            stride: Option<u32>,
        },
        /// An array.
        Array {
            /// The type of its elements.
            element: Box<Type>,
            /// Absent where it is unbounded or a specialization constant.
            length: Option<u32>,
            /// From one element to the next.
            stride: u32,
        },
        /// A struct.
        Struct {
            /// Its position in [`Reflection::structs`].
            index: usize,
        },
        /// A buffer device address: eight bytes.
        Pointer {
            /// The name of what it points to.
            target: String,
        },
    }

    /// A scalar type. In a buffer a `Bool` takes four bytes.
    #[derive(Copy, Eq)]
    pub enum Scalar {
        /// `bool`
        Bool,
        /// `int8_t`
        Int8,
        /// `int16_t`
        Int16,
        /// `int`
        Int32,
        /// `int64_t`
        Int64,
        /// `uint8_t`
        Uint8,
        /// `uint16_t`
        Uint16,
        /// `uint`
        Uint32,
        /// `uint64_t`
        Uint64,
        /// `float16_t`
        Float16,
        /// `float`
        Float32,
        /// `double`
        Float64,
    }

    /// An attribute that the source defines itself.
    pub struct Attribute {
        /// As written at its use.
        pub name: String,
        /// Its arguments, in order.
        pub arguments: Vec<Value>,
    }

    /// A constant.
    #[cfg_attr(feature = "cli", serde(untagged))]
    pub enum Value {
        /// A `bool`.
        Bool(bool),
        /// An integer, or an enum's case.
        Integer(i64),
        /// A floating-point number.
        Float(f64),
        /// A string.
        String(String),
        /// The parts of a vector, an array or a struct.
        List(Vec<Value>),
    }

    /// A type that values of an interface may have.
    pub struct Conformance {
        /// The conforming type.
        #[cfg_attr(feature = "cli", serde(rename = "type"))]
        pub ty: String,
        /// The interface.
        pub interface: String,
        /// What `createDynamicObject` takes for it.
        pub id: u32,
    }
}

impl Scalar {
    pub(crate) fn size(self) -> u32 {
        match self {
            Scalar::Int8 | Scalar::Uint8 => 1,
            Scalar::Int16 | Scalar::Uint16 | Scalar::Float16 => 2,
            Scalar::Bool | Scalar::Int32 | Scalar::Uint32 | Scalar::Float32 => 4,
            Scalar::Int64 | Scalar::Uint64 | Scalar::Float64 => 8,
        }
    }

    fn source_name(self) -> &'static str {
        let names = [
            "bool", "int8_t", "int16_t", "int", "int64_t", "uint8_t", "uint16_t", "uint", "uint64_t", "half", "float",
            "double",
        ];
        names[self as usize]
    }
}

impl Type {
    /// The type as the source would write it.
    pub(crate) fn describe(&self, structs: &[Struct]) -> String {
        match self {
            Type::Scalar { scalar } => scalar.source_name().to_owned(),
            Type::Vector { scalar, count } => format!("{}{count}", scalar.source_name()),
            Type::Matrix { scalar, rows, columns, .. } => format!("{}{rows}x{columns}", scalar.source_name()),
            Type::Array { element, length, .. } => {
                let element = element.describe(structs);
                let (base, inner) = element.split_at(element.find('[').unwrap_or(element.len()));
                format!("{base}[{}]{inner}", length.map(|length| length.to_string()).unwrap_or_default())
            }
            Type::Struct { index } => structs.get(*index).map_or("struct", |found| &found.name).to_owned(),
            Type::Pointer { target } => format!("{target}*"),
        }
    }
}
