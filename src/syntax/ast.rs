//! The syntax tree of both languages.
//!
//! Nodes live in the compile's arena and never change. Types are expressions, because the parser cannot tell
//! them apart; `check` decides what each one means, again for each instantiation of a template.

pub use crate::lex::{FloatSuffix, IntegerLiteral};
use crate::options::MatrixOrder;
use crate::source::{Name, Span};

#[derive(Clone, Copy, Debug)]
pub struct Ident<'a> {
    pub name: Name<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

/// An expression where only a type makes sense.
pub type Type<'a> = Expr<'a>;

#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Integer(IntegerLiteral),
    Float(f64, FloatSuffix),
    Bool(bool),
    /// With escapes read and neighbouring literals joined.
    String(&'a str),
    /// `this`, `This`, `none`, `nullptr`, `sizeof` and `operator+` are names too.
    Name(Name<'a>),
    /// `::name`
    Global(Ident<'a>),
    Member(&'a Expr<'a>, Access, Ident<'a>),
    /// `head<arguments>`
    Generic(&'a Expr<'a>, &'a [Expr<'a>]),
    /// `base[]`, `base[i]` or `base[i, j]`: an array type or a subscript.
    Index(&'a Expr<'a>, &'a [Expr<'a>]),
    Call(&'a Expr<'a>, &'a [Expr<'a>]),
    Paren(&'a Expr<'a>),
    /// `(type)operand`. Where the type turns out to be a function, this was a call.
    Cast(&'a Type<'a>, &'a Expr<'a>),
    Unary(UnaryOp, &'a Expr<'a>),
    /// Operands joined by binary operators, before precedence is applied: `(a) - b` may be a cast.
    Chain(&'a Expr<'a>, &'a [Link<'a>]),
    /// `place = value`, or `place op= value`.
    Assign(Option<BinaryOp>, &'a Expr<'a>, &'a Expr<'a>),
    Conditional(&'a Expr<'a>, &'a Expr<'a>, &'a Expr<'a>),
    /// `a, b, c`. Empty for `()`.
    Comma(&'a [Expr<'a>]),
    /// `{ a, b }`
    List(&'a [Expr<'a>]),
    Lambda(&'a Function<'a>),
    Asm(&'a [AsmInstruction<'a>]),
    /// `T*`
    Pointer(&'a Type<'a>),
    /// `T&`, which is parsed only to be refused clearly.
    Reference,
    /// `unorm float4`, `unsigned int` or `T const`, where no declaration takes the modifiers.
    Modified(&'a [Ident<'a>], &'a Type<'a>),
    /// `struct { … }` or `enum { … }` as the type of a variable or alias.
    Definition(&'a Decl<'a>),
    /// `__decltype(value)`
    TypeOf(&'a Expr<'a>),
    /// `functype(A, B) -> R`
    FunctionType(&'a [Type<'a>], &'a Type<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Dot,
    Scope,
    Arrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
    Deref,
    AddressOf,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
    NoDiff,
    Each,
    Expand,
    Try,
}

#[derive(Clone, Copy, Debug)]
pub struct Link<'a> {
    pub op: BinaryOp,
    pub op_span: Span,
    pub operand: Expr<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
    /// `??`
    Coalesce,
    Is,
    As,
}

/// One instruction of `spirv_asm`, with `%x : type = Op…` kept apart from the operands.
#[derive(Clone, Copy, Debug)]
pub struct AsmInstruction<'a> {
    pub result: Option<&'a AsmOperand<'a>>,
    pub result_type: Option<&'a AsmOperand<'a>>,
    /// A word, or a number.
    pub opcode: AsmOperand<'a>,
    pub operands: &'a [AsmOperand<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct AsmOperand<'a> {
    pub kind: AsmOperandKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum AsmOperandKind<'a> {
    /// `result`, `glsl450`, an enumerant or an opcode.
    Word(Name<'a>),
    /// `A|B`
    Mask(&'a [AsmOperand<'a>]),
    Integer(u64),
    String(&'a str),
    /// `%name` or `%1`
    Id(Name<'a>),
    /// `$value` or `$(expression)`
    Value(&'a Expr<'a>),
    /// `!constant`, given as a literal.
    Immediate(&'a Expr<'a>),
    /// `&place`
    Address(&'a Expr<'a>),
    /// `$$Type`
    Type(&'a Type<'a>),
    /// `builtin(Name : Type)`
    Builtin(Ident<'a>, &'a Type<'a>),
    /// `__sampledType(T)` and its kin: a word that starts with `__`, and parentheses.
    Function(Ident<'a>, &'a [Expr<'a>]),
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    Empty,
    Expr(&'a Expr<'a>),
    /// One for each declarator.
    Declare(&'a [Decl<'a>]),
    Block(&'a [Stmt<'a>]),
    /// A function's body that was passed over, by its number: see `Frontend::body`.
    Unparsed(u32),
    Attributed(&'a [Attribute<'a>], &'a Stmt<'a>),
    Labelled(Ident<'a>, &'a Stmt<'a>),
    /// The condition is an `Expr` statement, or a `Declare` of one variable, as in `if (let x = y)`.
    If(&'a Stmt<'a>, &'a Stmt<'a>, Option<&'a Stmt<'a>>),
    While(&'a Stmt<'a>, &'a Stmt<'a>),
    DoWhile(&'a Stmt<'a>, &'a Expr<'a>),
    For(&'a For<'a>),
    /// `$for (name in Range(…))`, whose body is checked once for each value.
    StaticFor(Ident<'a>, &'a Expr<'a>, &'a Stmt<'a>),
    Switch(&'a Stmt<'a>, &'a Stmt<'a>),
    /// `__target_switch` or `__stage_switch`, by that name, with its block.
    StaticSwitch(Ident<'a>, &'a Stmt<'a>),
    /// `case value:`, or `default:`. The statements that it labels follow it in the block.
    Case(Option<&'a Expr<'a>>),
    Break(Option<Ident<'a>>),
    Continue,
    Return(Option<&'a Expr<'a>>),
    Discard,
    Defer(&'a Stmt<'a>),
    Throw(&'a Expr<'a>),
    /// `do { … } catch (parameter) { … }`. Several handlers nest, the first innermost.
    Catch(&'a Stmt<'a>, Option<&'a Decl<'a>>, &'a Stmt<'a>),
    /// `__intrinsic_asm "…";`
    IntrinsicAsm,
}

#[derive(Clone, Copy, Debug)]
pub struct For<'a> {
    pub start: Stmt<'a>,
    /// As the condition of an `If`.
    pub condition: Option<&'a Stmt<'a>>,
    pub step: Option<&'a Expr<'a>>,
    pub body: Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    /// With `::` written as `_`, so `vk::binding` and `vk_binding` are one name. Letter case is kept.
    pub name: Ident<'a>,
    pub arguments: &'a [Expr<'a>],
}

impl Attribute<'_> {
    /// Attribute names ignore letter case, as they do in HLSL.
    #[inline(never)]
    fn is_called(&self, name: &str) -> bool {
        self.name.name.as_str().eq_ignore_ascii_case(name)
    }
}

/// What stands before a declaration.
#[derive(Clone, Copy, Debug)]
pub struct Modifiers<'a> {
    /// Slang's `layout(a = 1, b)` arrives here too, as `layout_a(1)` and `layout_b`.
    pub attributes: &'a [Attribute<'a>],
    /// `static`, `inout`, `row_major`, `unsigned`, `public`, `linear`… and the `const` after a method's parameters.
    pub words: &'a [Ident<'a>],
}

impl<'a> Modifiers<'a> {
    pub const NONE: &'static Modifiers<'static> = &Modifiers { attributes: &[], words: &[] };

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|ident| ident.name.as_str() == word)
    }

    pub fn attribute(&self, name: &str) -> Option<&'a Attribute<'a>> {
        self.attributes.iter().find(|attribute| attribute.is_called(name))
    }
}

/// One declared thing. `int a, b;` is two, which share their modifiers and their base type.
#[derive(Clone, Copy, Debug)]
pub struct Decl<'a> {
    pub kind: DeclKind<'a>,
    /// Empty where there is none. `__init`, `__subscript`, `operator+`, `operator[]` and `operator()` are names,
    /// and a conversion operator is `operator`.
    pub name: Ident<'a>,
    pub modifiers: &'a Modifiers<'a>,
    pub generics: Option<&'a Generics<'a>>,
    /// The `A::B` of an out-of-line definition `A::B::name`.
    pub qualifier: Option<&'a Type<'a>>,
    /// The `#pragma pack_matrix` in force.
    pub matrix_order: Option<MatrixOrder>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum DeclKind<'a> {
    /// A parameter or a field too. `let` and `var` stand among the modifiers' words.
    Variable(&'a Variable<'a>),
    /// A constructor, a subscript, a property or an accessor too.
    Function(&'a Function<'a>),
    Record(&'a Record<'a>),
    Enum(&'a Enum<'a>),
    /// `typedef`, `typealias` or `using name =`, with a declarator's array suffixes moved into the type.
    Alias(&'a Type<'a>),
    /// `associatedtype name : bounds`
    AssociatedType(&'a [Type<'a>]),
    /// `namespace a.b` and `namespace a::b` arrive nested.
    Namespace(&'a [Decl<'a>]),
    /// `namespace name = path`
    NamespaceAlias(&'a Expr<'a>),
    /// `using namespace path`, or `using path`.
    Using(&'a Expr<'a>),
    Buffer(&'a Buffer<'a>),
    /// `static_assert(…);` or `_Static_assert(…);` outside a function, as the call that it looks like.
    Assertion(&'a Expr<'a>),
    /// `import` or one of its kin, which `modules` has followed already.
    Link,
}

#[derive(Clone, Copy, Debug)]
pub struct Variable<'a> {
    /// The base type, with the declarator's `*` and `&`. Absent for `let x = …`.
    pub ty: Option<&'a Type<'a>>,
    /// The `[n]` and `[]` after the name, outermost first.
    pub dimensions: &'a [Option<Expr<'a>>],
    /// What follows colons: a semantic, `register(…)`, `packoffset(…)`, `read(…)` or a bit width.
    pub annotations: &'a [Expr<'a>],
    pub initializer: Option<&'a Expr<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Function<'a> {
    pub kind: FunctionKind,
    /// Each is a `Variable`. `(void)` is none.
    pub parameters: &'a [Decl<'a>],
    /// Of a property, its type; of a conversion operator, its target.
    pub result: Option<&'a Type<'a>>,
    pub throws: Option<&'a Type<'a>>,
    pub annotations: &'a [Expr<'a>],
    /// A block. A lambda's `=> value` arrives as a block that returns it.
    pub body: Option<&'a Stmt<'a>>,
    /// Of a subscript or a property: functions of kind `Accessor`, named `get`, `set` or `ref`.
    pub accessors: &'a [Decl<'a>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Plain,
    Constructor,
    Subscript,
    Property,
    Accessor,
}

#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub kind: RecordKind,
    /// What an extension extends, or the `Y` of `export struct X : I = Y;`.
    pub target: Option<&'a Type<'a>>,
    pub bases: &'a [Type<'a>],
    /// Absent in `struct S;`.
    pub members: Option<&'a [Decl<'a>]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Struct,
    Class,
    Interface,
    Extension,
}

#[derive(Clone, Copy, Debug)]
pub struct Enum<'a> {
    /// `enum class` or `enum struct`.
    pub is_class: bool,
    pub bases: &'a [Type<'a>],
    /// Each is a `Variable` without a type.
    pub cases: &'a [Decl<'a>],
}

/// `cbuffer` or `tbuffer`.
#[derive(Clone, Copy, Debug)]
pub struct Buffer<'a> {
    pub is_texture_buffer: bool,
    pub annotations: &'a [Expr<'a>],
    pub members: &'a [Decl<'a>],
}

/// From `template<…>`, `__generic<…>`, `name<…>` and `where`. A `where` alone gives one without parameters.
#[derive(Clone, Copy, Debug)]
pub struct Generics<'a> {
    /// Written with `template`.
    pub is_template: bool,
    pub parameters: &'a [GenericParameter<'a>],
    /// The `<…>` after the name of a template's specialisation.
    pub specialization: Option<&'a [Expr<'a>]>,
    pub constraints: &'a [Constraint<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct GenericParameter<'a> {
    pub name: Ident<'a>,
    pub kind: GenericParameterKind<'a>,
    /// `each T`
    pub is_pack: bool,
    pub default: Option<&'a Expr<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub enum GenericParameterKind<'a> {
    /// `T`, `typename T` or `T : bound`; several bounds are a `Chain` of `&`.
    Type(Option<&'a Type<'a>>),
    /// `let N : int`, `let N` or `int N`.
    Value(Option<&'a Type<'a>>),
}

#[derive(Clone, Copy, Debug)]
pub struct Constraint<'a> {
    pub kind: ConstraintKind,
    pub subject: Type<'a>,
    pub bounds: &'a [Type<'a>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstraintKind {
    /// `where T : A, B`
    Conforms,
    /// `where optional T : A`
    MayConform,
    /// `where T == U`
    Equals,
    /// `where T(U)`: the bound converts to the subject.
    Converts,
    /// `where T(U) implicit`: it does so without a cast.
    Coerces,
}
