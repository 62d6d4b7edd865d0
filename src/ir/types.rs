//! The IR's types. They are SPIR-V's, interned; structs alone are nominal, so that they can recur through pointers.

use super::interner::Interner;
use super::{Decoration, Text, Value, handles};
use cranelift_entity::{PrimaryMap, SecondaryMap};
use spirv::{Dim, ImageFormat, StorageClass};
use std::ops::Index;

handles! {
    /// An interned type.
    Type;
    /// The identity of a struct.
    StructId;
}

impl Type {
    pub const VOID: Type = Type(0);
    pub const BOOL: Type = Type(1);
    pub const INT: Type = Type(2);
    pub const UINT: Type = Type(3);
    pub const FLOAT: Type = Type(4);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Void,
    Bool,
    Int {
        width: u8,
        signed: bool,
    },
    Float {
        width: u8,
    },
    Vector {
        element: Type,
        count: u32,
    },
    /// Of floating-point columns. A row of the source languages is a column here.
    Matrix {
        column: Type,
        count: u32,
    },
    Array {
        element: Type,
        /// A constant, perhaps a specialization constant; `None` for a run-time array.
        length: Option<Value>,
        /// Present in memory that has an explicit layout.
        stride: Option<u32>,
        /// Holds a matrix by columns where its value has rows; `Relayout` transposes it.
        is_transposed: bool,
    },
    Struct(StructId),
    Pointer {
        pointee: Type,
        storage: StorageClass,
        /// The step of pointer arithmetic, in memory that has an explicit layout.
        stride: Option<u32>,
    },
    Image(ImageType),
    Sampler,
    SampledImage(Type),
    /// The descriptors of a native heap. The stride is a literal, or a constant that the device works out.
    Heap {
        element: Type,
        stride: Value,
    },
    /// Any other `OpType...`: acceleration structures, ray queries, cooperative matrices, inline SPIR-V.
    Other {
        opcode: u32,
        operands: Box<[Value]>,
    },
}

/// The operands of `OpTypeImage`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageType {
    pub sampled_type: Type,
    pub dim: Dim,
    /// 0 for no, 1 for yes, 2 for unknown.
    pub depth: u8,
    pub is_arrayed: bool,
    pub is_multisampled: bool,
    /// Read and written without a sampler.
    pub is_storage: bool,
    pub format: ImageFormat,
}

#[derive(Clone, Debug, Default)]
pub struct Struct {
    pub name: Option<Text>,
    pub members: Vec<Member>,
    /// A storage buffer is always a `Block` in `StorageBuffer` storage here, whatever the target's version.
    pub decorations: Vec<Decoration>,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: Option<Text>,
    pub ty: Type,
    pub decorations: Vec<Decoration>,
}

impl Member {
    pub fn new(name: Option<Text>, ty: Type) -> Self {
        Member { name, ty, decorations: Vec::new() }
    }
}

/// The table of a module's types.
pub struct Types {
    kinds: Interner<Type, TypeKind>,
    structs: PrimaryMap<StructId, Struct>,
    /// For each struct, whether it holds a handle at any depth.
    holds_handle: PrimaryMap<StructId, bool>,
    /// For each type, the pointer to it that was last asked for, which tends to be the next as well.
    latest_pointers: SecondaryMap<Type, Option<(StorageClass, Type)>>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Types {
            kinds: Interner::default(),
            structs: PrimaryMap::new(),
            holds_handle: PrimaryMap::new(),
            latest_pointers: SecondaryMap::new(),
        };
        // In the order of `Type`'s constants.
        types.intern(TypeKind::Void);
        types.intern(TypeKind::Bool);
        types.int(32, true);
        types.int(32, false);
        types.float(32);
        types
    }
}

impl Index<Type> for Types {
    type Output = TypeKind;

    fn index(&self, ty: Type) -> &TypeKind {
        &self.kinds.items[ty]
    }
}

impl Types {
    pub fn intern(&mut self, kind: TypeKind) -> Type {
        self.kinds.intern(kind)
    }

    pub fn int(&mut self, width: u8, signed: bool) -> Type {
        self.intern(TypeKind::Int { width, signed })
    }

    pub fn float(&mut self, width: u8) -> Type {
        self.intern(TypeKind::Float { width })
    }

    /// A vector, or the scalar itself where `count` is 1.
    pub fn vector(&mut self, element: Type, count: u32) -> Type {
        if count == 1 { element } else { self.intern(TypeKind::Vector { element, count }) }
    }

    pub fn array(&mut self, element: Type, length: Option<Value>, stride: Option<u32>) -> Type {
        self.intern(TypeKind::Array { element, length, stride, is_transposed: false })
    }

    pub fn pointer(&mut self, pointee: Type, storage: StorageClass) -> Type {
        match self.latest_pointers[pointee] {
            Some((known, pointer)) if known == storage => pointer,
            _ => {
                let pointer = self.intern(TypeKind::Pointer { pointee, storage, stride: None });
                self.latest_pointers[pointee].insert((storage, pointer)).1
            }
        }
    }

    pub fn other(&mut self, op: spirv::Op, operands: &[Value]) -> Type {
        self.intern(TypeKind::Other { opcode: op as u32, operands: operands.into() })
    }

    /// A new struct. One that recurs through a pointer starts empty and gets its members from [`Types::define`].
    pub fn add_struct(&mut self, definition: Struct) -> Type {
        self.holds_handle.push(definition.members.iter().any(|member| self.holds_handle(member.ty)));
        let id = self.structs.push(definition);
        self.intern(TypeKind::Struct(id))
    }

    pub fn define(&mut self, ty: Type, definition: Struct) {
        if let TypeKind::Struct(id) = self[ty] {
            self.holds_handle[id] = definition.members.iter().any(|member| self.holds_handle(member.ty));
            self.structs[id] = definition;
        }
    }

    pub fn as_struct(&self, ty: Type) -> Option<&Struct> {
        match self[ty] {
            TypeKind::Struct(id) => Some(&self.structs[id]),
            _ => None,
        }
    }

    pub fn structs_mut(&mut self) -> impl Iterator<Item = &mut Struct> {
        self.structs.values_mut()
    }

    pub fn as_pointer(&self, ty: Type) -> Option<(Type, StorageClass)> {
        match self[ty] {
            TypeKind::Pointer { pointee, storage, .. } => Some((pointee, storage)),
            _ => None,
        }
    }

    /// The image of an image or of a sampled image.
    pub fn as_image(&self, ty: Type) -> Option<ImageType> {
        match self[ty] {
            TypeKind::Image(image) => Some(image),
            TypeKind::SampledImage(image) => self.as_image(image),
            _ => None,
        }
    }

    /// The type of a composite's part. Only structs look at `index`.
    pub fn part(&self, ty: Type, index: u32) -> Option<Type> {
        match self[ty] {
            TypeKind::Vector { element, .. } | TypeKind::Array { element, .. } => Some(element),
            TypeKind::Matrix { column, .. } => Some(column),
            TypeKind::Struct(id) => self.structs[id].members.get(index as usize).map(|member| member.ty),
            TypeKind::Other { ref operands, .. } if self.is_cooperative(ty) => operands.first()?.as_type(),
            _ => None,
        }
    }

    /// The scalar of a vector, matrix or array, at any depth; any other type itself.
    pub fn scalar(&self, ty: Type) -> Type {
        match self[ty] {
            TypeKind::Struct(_) => ty,
            _ => self.part(ty, 0).map_or(ty, |part| self.scalar(part)),
        }
    }

    /// The components of a vector; 1 for any other type.
    pub fn component_count(&self, ty: Type) -> u32 {
        if let TypeKind::Vector { count, .. } = self[ty] { count } else { 1 }
    }

    /// A scalar or vector with the shape of `shape` and components of type `scalar`.
    pub fn with_scalar(&mut self, shape: Type, scalar: Type) -> Type {
        self.vector(scalar, self.component_count(shape))
    }

    /// The bits in a number or in each of its components; 0 for anything else.
    pub fn width(&self, ty: Type) -> u8 {
        match self[self.scalar(ty)] {
            TypeKind::Int { width, .. } | TypeKind::Float { width } => width,
            _ => 0,
        }
    }

    pub fn is_float(&self, ty: Type) -> bool {
        matches!(self[self.scalar(ty)], TypeKind::Float { .. })
    }

    pub fn is_integer(&self, ty: Type) -> bool {
        matches!(self[self.scalar(ty)], TypeKind::Int { .. })
    }

    pub fn is_signed(&self, ty: Type) -> bool {
        matches!(self[self.scalar(ty)], TypeKind::Int { signed: true, .. })
    }

    pub fn is_scalar(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Bool | TypeKind::Int { .. } | TypeKind::Float { .. })
    }

    pub fn is_vector(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Vector { .. })
    }

    pub fn is_array(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Array { .. })
    }

    pub fn is_aggregate(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Array { .. } | TypeKind::Struct(_))
    }

    pub fn is_untyped_pointer(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Other { opcode, .. } if opcode == spirv::Op::TypeUntypedPointerKHR as u32)
    }

    pub fn is_physical_pointer(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Pointer { storage: StorageClass::PhysicalStorageBuffer, .. })
    }

    /// Whether this type, or an element or member at any depth, passes the test. Pointers are not followed.
    pub fn holds(&self, ty: Type, is_sought: &impl Fn(Type) -> bool) -> bool {
        let leaf = self.scalar(ty);
        match self.as_struct(leaf) {
            Some(definition) => definition.members.iter().any(|member| self.holds(member.ty, is_sought)),
            None => is_sought(leaf),
        }
    }

    pub fn holds_physical_pointer(&self, ty: Type) -> bool {
        self.holds(ty, &|leaf| self.is_physical_pointer(leaf))
    }

    pub fn has_physical_pointers(&self) -> bool {
        self.kinds.items.keys().any(|ty| self.is_physical_pointer(ty))
    }

    pub fn is_cooperative(&self, ty: Type) -> bool {
        use spirv::Op::{TypeCooperativeMatrixKHR, TypeVectorIdEXT};
        self.is_other(ty, &[TypeCooperativeMatrixKHR, TypeVectorIdEXT])
    }

    /// Whether SPIR-V lets an object of this type live only in a variable that is never loaded or stored.
    pub fn is_immovable(&self, ty: Type) -> bool {
        use spirv::Op::{TypeHitObjectEXT, TypeHitObjectNV, TypeRayQueryKHR};
        self.is_other(self.scalar(ty), &[TypeRayQueryKHR, TypeHitObjectNV, TypeHitObjectEXT])
    }

    /// Whether values of this type name a resource or logical memory. SPIR-V can neither store nor merge them.
    pub fn is_handle(&self, ty: Type) -> bool {
        match self[ty] {
            TypeKind::Image(_) | TypeKind::Sampler | TypeKind::SampledImage(_) => true,
            TypeKind::Pointer { storage, .. } => storage != StorageClass::PhysicalStorageBuffer,
            _ => self.is_other(ty, &[spirv::Op::TypeAccelerationStructureKHR]),
        }
    }

    /// Whether a value of this type must be taken apart before it reaches SPIR-V.
    pub fn holds_handle(&self, ty: Type) -> bool {
        match self[ty] {
            TypeKind::Struct(id) => self.holds_handle[id],
            TypeKind::Array { element, length, .. } => length.is_none() || self.holds_handle(element),
            _ => self.is_handle(ty) || self.is_immovable(ty),
        }
    }

    fn is_other(&self, ty: Type, ops: &[spirv::Op]) -> bool {
        matches!(self[ty], TypeKind::Other { opcode, .. } if ops.iter().any(|&op| op as u32 == opcode))
    }
}
