//! A whole program: its tables of types, constants, globals, functions and entry points.

use super::debug::{DebugTables, ScopeId};
use super::interner::Interner;
use super::{Constant, ConstantId, ConstantKind, Function, Type, TypeKind, Types, Value, handles};
use crate::source::Span;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap};
use smallvec::SmallVec;
use spirv::{BuiltIn, ExecutionModel, StorageClass};

handles! {
    GlobalId;
    FunctionId;
    /// An interned string.
    Text;
    /// A place in the source, and the scope around it.
    Site;
    /// A call that was inlined, by its own location.
    InlinedCall;
}

/// Where an instruction came from. Code of the library has no site of its own, and takes its caller's when inlined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub site: Site,
    pub inlined_at: InlinedCall,
}

impl Location {
    pub const NONE: Location = Location { site: Site(0), inlined_at: InlinedCall::NONE };
}

impl InlinedCall {
    pub const NONE: InlinedCall = InlinedCall(0);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decoration {
    /// A `spirv::Decoration`, or any number that inline SPIR-V gives.
    pub kind: u32,
    /// Literals, strings or constants.
    pub operands: SmallVec<[Value; 2]>,
}

impl Decoration {
    pub fn new(kind: spirv::Decoration, operands: &[Value]) -> Self {
        Decoration { kind: kind as u32, operands: operands.into() }
    }

    pub fn flag(kind: spirv::Decoration) -> Self {
        Self::new(kind, &[])
    }

    pub fn is(&self, kind: spirv::Decoration) -> bool {
        self.kind == kind as u32
    }
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: Option<Text>,
    /// A pointer type.
    pub ty: Type,
    pub initializer: Option<Value>,
    pub decorations: Vec<Decoration>,
    /// Nothing writes it while the shader runs, so its loads are pure. Set this for a read-only storage buffer.
    pub is_read_only: bool,
    /// Stays in the module even if nothing uses it.
    pub is_preserved: bool,
    pub span: Span,
}

impl Global {
    pub fn has(&self, kind: spirv::Decoration) -> bool {
        self.decorations.iter().any(|decoration| decoration.is(kind))
    }

    pub fn built_in(&self) -> Option<BuiltIn> {
        let decoration = self.decorations.iter().find(|decoration| decoration.is(spirv::Decoration::BuiltIn))?;
        BuiltIn::from_u32(decoration.operands.first()?.as_literal()?)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExecutionMode {
    /// A `spirv::ExecutionMode`, or any number that inline SPIR-V gives.
    pub kind: u32,
    /// Literals, or constants for an `OpExecutionModeId`.
    pub operands: SmallVec<[Value; 3]>,
}

impl ExecutionMode {
    pub fn new(kind: spirv::ExecutionMode, operands: &[Value]) -> Self {
        ExecutionMode { kind: kind as u32, operands: operands.into() }
    }
}

#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub name: String,
    pub model: ExecutionModel,
    /// Takes nothing and returns nothing.
    pub function: FunctionId,
    pub modes: Vec<ExecutionMode>,
    /// Variables that are part of the interface even if unused. Those that it uses need not be listed.
    pub interface: Vec<GlobalId>,
    pub span: Span,
}

pub struct Module {
    pub types: Types,
    pub globals: PrimaryMap<GlobalId, Global>,
    pub functions: PrimaryMap<FunctionId, Function>,
    pub entry_points: Vec<EntryPoint>,
    /// Constants and variables that are declared even if nothing uses them. No entry point lists them.
    pub declared: Vec<Value>,
    /// Capabilities that the source asks for. Those that the code needs are inferred.
    pub capabilities: Vec<u32>,
    /// Extensions that the source asks for.
    pub extensions: Vec<String>,
    pub uses_vulkan_memory_model: bool,
    /// Pointers to storage buffers may be merged and stored, as those to groupshared memory always may.
    pub has_variable_buffers: bool,
    /// `x * 0.0` may be folded to zero and `x + 0.0` to `x`, as Vulkan lets devices do unless the shader forbids it.
    pub has_loose_zeros: bool,
    pub debug: DebugTables,
    constants: Interner<ConstantId, Constant>,
    /// The constants that are asked for most, found without hashing.
    small_uints: [Option<Value>; 32],
    undefined_values: SecondaryMap<Type, Option<Value>>,
    texts: Interner<Text, Box<str>>,
    sites: PrimaryMap<Site, (Span, PackedOption<ScopeId>)>,
    inlined_calls: PrimaryMap<InlinedCall, Location>,
}

impl Default for Module {
    fn default() -> Self {
        let mut module = Module {
            types: Types::default(),
            globals: PrimaryMap::new(),
            functions: PrimaryMap::new(),
            entry_points: Vec::new(),
            declared: Vec::new(),
            capabilities: Vec::new(),
            extensions: Vec::new(),
            uses_vulkan_memory_model: false,
            has_variable_buffers: false,
            has_loose_zeros: false,
            debug: DebugTables::default(),
            constants: Interner::default(),
            small_uints: [None; 32],
            undefined_values: SecondaryMap::new(),
            texts: Interner::default(),
            sites: PrimaryMap::new(),
            inlined_calls: PrimaryMap::new(),
        };
        // The first entries are `Value::VOID`, `Location::NONE` and `InlinedCall::NONE`.
        module.undefined(Type::VOID);
        module.add_site(Span::NONE, None);
        module.inlined_calls.push(Location::NONE);
        module
    }
}

/// Strings, places and globals.
impl Module {
    pub fn add_text(&mut self, text: &str) -> Text {
        self.texts.intern(text.into())
    }

    pub fn text(&self, text: Text) -> &str {
        &self.texts.items[text]
    }

    pub fn add_site(&mut self, span: Span, scope: Option<ScopeId>) -> Site {
        self.sites.push((span, scope.into()))
    }

    pub fn span(&self, location: Location) -> Span {
        self.sites[location.site].0
    }

    pub fn scope(&self, location: Location) -> Option<ScopeId> {
        self.sites[location.site].1.expand()
    }

    pub fn add_inlined_call(&mut self, call: Location) -> InlinedCall {
        self.inlined_calls.push(call)
    }

    pub fn inlined_call(&self, call: InlinedCall) -> Option<Location> {
        (call != InlinedCall::NONE).then(|| self.inlined_calls[call])
    }

    /// Adds an undecorated variable. An empty name stands for none.
    pub fn add_global(&mut self, name: &str, pointee: Type, storage: StorageClass, span: Span) -> GlobalId {
        let name = (!name.is_empty()).then(|| self.add_text(name));
        let ty = self.types.pointer(pointee, storage);
        let decorations = Vec::new();
        self.globals.push(Global {
            name,
            ty,
            initializer: None,
            decorations,
            is_read_only: false,
            is_preserved: false,
            span,
        })
    }

    /// The one input variable of this built-in and type.
    pub fn built_in_input(&mut self, built_in: BuiltIn, pointee: Type) -> GlobalId {
        let ty = self.types.pointer(pointee, StorageClass::Input);
        let existing = self.globals.iter().find(|(_, global)| global.ty == ty && global.built_in() == Some(built_in));
        existing.map(|(id, _)| id).unwrap_or_else(|| {
            let id = self.add_global("", pointee, StorageClass::Input, Span::NONE);
            let decoration = Decoration::new(spirv::Decoration::BuiltIn, &[Value::literal(built_in as u32)]);
            self.globals[id].decorations.push(decoration);
            id
        })
    }

    /// Only a native heap has an untyped pointer.
    pub fn storage(&self, global: GlobalId) -> StorageClass {
        self.types.as_pointer(self.globals[global].ty).map_or(StorageClass::UniformConstant, |(_, storage)| storage)
    }

    /// A decoration with one literal operand, such as `Binding` or `Offset`.
    pub fn decoration(&mut self, kind: spirv::Decoration, word: u32) -> Decoration {
        Decoration::new(kind, &[self.word(word)])
    }

    /// Changes each function that has a body, with the rest of the module at hand.
    pub fn edit_functions(&mut self, mut edit: impl FnMut(&mut Module, &mut Function)) {
        for id in self.functions.keys() {
            if self.functions[id].body.is_some() {
                let mut function = std::mem::take(&mut self.functions[id]);
                edit(self, &mut function);
                self.functions[id] = function;
            }
        }
    }

    /// A function, and all that it names at any depth.
    pub fn call_tree(&self, root: FunctionId) -> Vec<FunctionId> {
        let (mut tree, mut seen) = (vec![root], cranelift_entity::EntitySet::new());
        let mut next = 0;
        while let Some(&id) = tree.get(next) {
            tree.extend(self.functions[id].callees().into_iter().filter(|&callee| seen.insert(callee)));
            next += 1;
        }
        tree
    }

    /// The functions that the outside calls: entry points and exports.
    pub fn roots(&self) -> Vec<FunctionId> {
        let exports = self.functions.iter().filter(|(_, function)| function.is_exported()).map(|(id, _)| id);
        self.entry_points.iter().map(|entry| entry.function).chain(exports).collect()
    }
}

/// Constants.
impl Module {
    pub fn add_constant(&mut self, ty: Type, kind: ConstantKind) -> Value {
        self.constants.intern(Constant { ty, kind }).into()
    }

    pub fn constant(&self, id: ConstantId) -> &Constant {
        &self.constants.items[id]
    }

    pub fn constant_kind(&self, value: Value) -> Option<&ConstantKind> {
        value.as_constant().map(|id| &self.constant(id).kind)
    }

    /// Any literal operand.
    pub fn word(&mut self, word: u32) -> Value {
        Value::try_literal(word).unwrap_or_else(|| self.add_constant(Type::VOID, ConstantKind::Word(word)))
    }

    pub fn as_word(&self, value: Value) -> Option<u32> {
        match self.constant_kind(value) {
            Some(&ConstantKind::Word(word)) => Some(word),
            _ => value.as_literal(),
        }
    }

    /// The scalar with these bits, cut to the type's width; for a vector or matrix, that scalar in every component.
    pub fn bits(&mut self, ty: Type, bits: u64) -> Value {
        match self.types[ty] {
            TypeKind::Vector { element: part, count } | TypeKind::Matrix { column: part, count } => {
                let parts = vec![self.bits(part, bits); count as usize];
                self.add_constant(ty, ConstantKind::Composite(parts.into()))
            }
            TypeKind::Int { width, .. } | TypeKind::Float { width } => {
                self.add_constant(ty, ConstantKind::Scalar(bits & (u64::MAX >> (64 - width))))
            }
            _ => self.add_constant(ty, ConstantKind::Scalar(bits & 1)),
        }
    }

    /// The number nearest to `number` in each component of a scalar, vector or matrix type.
    pub fn number(&mut self, ty: Type, number: f64) -> Value {
        let bits = match self.types[self.types.scalar(ty)] {
            TypeKind::Float { width: 16 } => half::f16::from_f64(number).to_bits().into(),
            TypeKind::Float { width: 32 } => (number as f32).to_bits().into(),
            TypeKind::Float { .. } => number.to_bits(),
            _ => number as i64 as u64,
        };
        self.bits(ty, bits)
    }

    pub fn boolean(&mut self, value: bool) -> Value {
        self.bits(Type::BOOL, value.into())
    }

    pub fn uint(&mut self, value: u32) -> Value {
        match self.small_uints.get(value as usize) {
            Some(&Some(known)) => known,
            Some(None) => {
                let constant = self.bits(Type::UINT, value.into());
                *self.small_uints[value as usize].insert(constant)
            }
            None => self.bits(Type::UINT, value.into()),
        }
    }

    pub fn int(&mut self, value: i32) -> Value {
        self.bits(Type::INT, value as u64)
    }

    pub fn undefined(&mut self, ty: Type) -> Value {
        if let Some(known) = self.undefined_values[ty] {
            return known;
        }
        let constant = self.add_constant(ty, ConstantKind::Undefined);
        *self.undefined_values[ty].insert(constant)
    }

    /// All zeros. A handle has no such value, and is undefined.
    pub fn zero(&mut self, ty: Type) -> Value {
        if self.types.is_scalar(ty) || matches!(self.types[ty], TypeKind::Vector { .. } | TypeKind::Matrix { .. }) {
            self.bits(ty, 0)
        } else if ty == Type::VOID || self.types.is_handle(ty) || self.types.is_immovable(ty) {
            self.undefined(ty)
        } else {
            self.add_constant(ty, ConstantKind::Null)
        }
    }

    pub fn is_undefined(&self, value: Value) -> bool {
        matches!(self.constant_kind(value), Some(ConstantKind::Undefined))
    }

    /// The bits of a scalar constant.
    pub fn as_bits(&self, value: Value) -> Option<u64> {
        match self.constant_kind(value)? {
            &ConstantKind::Scalar(bits) => Some(bits),
            _ => None,
        }
    }

    /// A constant integer that can serve as an index or a count.
    pub fn as_index(&self, value: Value) -> Option<u32> {
        self.as_bits(value).and_then(|bits| bits.try_into().ok())
    }

    /// Whether this is a constant that depends on one that the host may replace.
    pub fn is_specializable(&self, value: Value) -> bool {
        match self.constant_kind(value) {
            Some(ConstantKind::Specialization { .. } | ConstantKind::Operation { .. }) => true,
            Some(ConstantKind::Composite(parts)) => parts.iter().any(|&part| self.is_specializable(part)),
            _ => false,
        }
    }

    /// The number of parts of a composite, where it is known.
    pub fn part_count(&self, ty: Type) -> Option<u32> {
        match self.types[ty] {
            TypeKind::Vector { count, .. } | TypeKind::Matrix { count, .. } => Some(count),
            TypeKind::Array { length, .. } => self.as_index(length?),
            _ => self.types.as_struct(ty).map(|definition| definition.members.len() as u32),
        }
    }

    /// An array without a layout.
    pub fn array_type(&mut self, element: Type, length: u32) -> Type {
        let length = self.uint(length);
        self.types.array(element, Some(length), None)
    }
}
