//! The typed tree: what `check` makes of a function, and all that `lower` reads.
//!
//! Names are resolved, every conversion is a node, and most of both languages is spelled out in a few forms:
//! compound assignment, constructors, initialiser lists, casts between aggregates, arguments that convert on the
//! way out, `defer`, `throws`, lambdas and dynamic dispatch have no node of their own. A node may be shared by
//! several parents, and is evaluated once for each. Operands are evaluated from left to right.

use crate::library::Intrinsic;
use crate::options::MatrixOrder;
use crate::source::{Name, Span};
use crate::syntax::ast;
use crate::types::{BinaryOp, Constant, Decl, DeclRef, Portion, Ty, UnaryOp};

pub struct Function<'a> {
    pub reference: DeclRef<'a>,
    pub signature: &'a Signature<'a>,
    /// The parameters come first.
    pub locals: &'a [Local<'a>],
    pub body: Body<'a>,
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    /// Control may reach the end of a function with a result, which is then undefined.
    Statements(&'a [Stmt<'a>]),
    Intrinsic(Intrinsic),
    /// Only declared, with `[[vk::ext_instruction]]` or one of its kin.
    External,
}

#[derive(Clone, Copy)]
pub struct Signature<'a> {
    /// A method's `this` is the first, and a setter's new value the last.
    pub parameters: &'a [Parameter<'a>],
    pub result: Ty<'a>,
    pub has_this: bool,
    /// A `ref` accessor: its `Return` gives a place of the result's type.
    pub returns_place: bool,
    /// What the function throws. Its result is then a tuple: whether it threw, the error, and the value.
    pub error: Option<Ty<'a>>,
}

#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    pub name: Name<'a>,
    pub ty: Ty<'a>,
    pub direction: Direction,
    /// Absent for `this` and other implicit ones.
    pub syntax: Option<&'a ast::Decl<'a>>,
}

/// How an argument is passed. Its type is always the parameter's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// A value, of which the callee has a copy that it may change.
    In,
    /// A place.
    Out,
    InOut,
    /// A place that is never copied: `__ref`.
    Ref,
    /// A place, or a value that the caller must put in a temporary. An HLSL method may write through it.
    ConstRef,
}

impl Direction {
    pub(super) fn writes(self) -> bool {
        matches!(self, Direction::Out | Direction::InOut | Direction::Ref)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocalId(pub u32);

/// Names a loop, a switch or a labelled block within its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

#[derive(Clone, Copy)]
pub struct Local<'a> {
    pub ty: Ty<'a>,
    /// Where the user declared it, with its name and its `precise`; absent for temporaries.
    pub syntax: Option<&'a ast::Decl<'a>>,
}

/// A member of a struct as it is stored.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub name: Name<'a>,
    pub ty: Ty<'a>,
    /// Absent for a base, and for the members of tuples and of values of interface type.
    /// Neighbouring bit-fields share one field, which has the first one's declaration.
    pub decl: Option<&'a Decl<'a>>,
    pub is_base: bool,
    /// What the declaration, its `typedef` or a `#pragma pack_matrix` says.
    pub matrix_order: Option<MatrixOrder>,
}

/// Where a variable that is no local lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// A shader parameter, which the host sets: a resource, a buffer, a push constant or a loose uniform.
    Uniform,
    /// One for each invocation. Zero unless it has an initialiser.
    Static,
    /// `static const`: the value of its initialiser.
    Constant,
    GroupShared,
    /// A specialization constant, whose initialiser is its default.
    Specialization,
    Field,
}

#[derive(Clone, Copy)]
pub struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum StmtKind<'a> {
    Expr(&'a Expr<'a>),
    /// Starts a local's life. A shared statement may declare the same local again.
    Declare(LocalId, Option<&'a Expr<'a>>),
    /// Evaluates a place's indices once, and makes the local another name for that place.
    Bind(LocalId, &'a Expr<'a>),
    Block(&'a [Stmt<'a>]),
    /// A block that `Break` can leave.
    Labelled(Label, &'a [Stmt<'a>]),
    If(&'a If<'a>),
    Loop(&'a Loop<'a>),
    Switch(&'a Switch<'a>),
    /// Leaves any enclosing loop, switch or labelled block.
    Break(Label),
    Continue(Label),
    Return(Option<&'a Expr<'a>>),
    Discard,
}

#[derive(Clone, Copy)]
pub struct If<'a> {
    pub condition: &'a Expr<'a>,
    pub then: &'a [Stmt<'a>],
    pub otherwise: &'a [Stmt<'a>],
    pub hint: Hint<'a>,
}

#[derive(Clone, Copy)]
pub struct Loop<'a> {
    pub label: Label,
    /// Absent in `for (;;)`.
    pub condition: Option<&'a Expr<'a>>,
    /// False for `do … while`, where `Continue` goes to the condition.
    pub tests_first: bool,
    pub body: &'a [Stmt<'a>],
    pub step: Option<&'a Expr<'a>>,
    pub hint: Hint<'a>,
}

#[derive(Clone, Copy)]
pub struct Switch<'a> {
    pub label: Label,
    /// An integer or an enum.
    pub selector: &'a Expr<'a>,
    /// Each falls through into the next. A local declared in one may be used in a later one.
    pub cases: &'a [Case<'a>],
    pub hint: Hint<'a>,
}

#[derive(Clone, Copy)]
pub struct Case<'a> {
    /// Of the selector's type, and each a `Constant`.
    pub values: &'a [&'a Expr<'a>],
    pub is_default: bool,
    pub body: &'a [Stmt<'a>],
}

/// What the attributes of a statement ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint<'a> {
    None,
    Branch,
    Flatten,
    /// `[unroll]`, with the most iterations as an `Int`.
    Unroll(Option<Ty<'a>>),
    /// A loop that cannot be unrolled is an error.
    ForceUnroll,
    DontUnroll,
}

#[derive(Clone, Copy)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub ty: Ty<'a>,
    pub span: Span,
    pub(super) facts: Facts,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Facts: u8 {
        /// It may be assigned to.
        const MUTABLE = 1;
        /// Evaluating it twice, or out of order, could be told from evaluating it once.
        const EFFECTS = 2;
        /// Made of literals without a suffix, so its type yields to its context.
        const LITERAL = 4;
    }
}

/// `Local`, `Global`, `Deref` and `Accessor` are places, and so are `Field`, `Index`, `Swizzle`,
/// `MatrixSwizzle` and `Bits` of a place, and a `Block` that ends in one. A place used as an operand is read.
#[derive(Clone, Copy)]
pub enum ExprKind<'a> {
    /// Of a scalar or an enum type.
    Constant(Constant),
    String(&'a str),
    /// Zero in every part; a null pointer. Resources in it are undefined.
    Zero,
    Local(LocalId),
    /// A variable of any [`Storage`] but `Field`.
    Global(DeclRef<'a>),
    /// By position in `Checker::fields`.
    Field(&'a Expr<'a>, u32),
    /// An array's element, a vector's component or a matrix's row. The index is an integer of any type.
    Index(&'a Expr<'a>, &'a Expr<'a>),
    /// Components of a vector or a scalar; one component gives a scalar.
    Swizzle(&'a Expr<'a>, Components),
    /// Elements of a matrix, each numbered `row * 4 + column`.
    MatrixSwizzle(&'a Expr<'a>, Components),
    /// A bit-field: the integer that holds it, the offset and the width. A signed type extends its sign.
    Bits(&'a Expr<'a>, u8, u8),
    /// The target of a pointer, or the contents of a constant buffer, a texture buffer or a parameter block.
    Deref(&'a Expr<'a>),
    AddressOf(&'a Expr<'a>),
    /// A pointer moved by a signed or unsigned number of elements.
    Offset(&'a Expr<'a>, &'a Expr<'a>),
    /// A property or a subscript.
    Accessor(&'a Accessor<'a>),
    /// On each element of a scalar, a vector, a matrix or an enum.
    Unary(UnaryOp, &'a Expr<'a>),
    /// On each element. Both operands have one type, which a comparison may have be a pointer.
    Binary(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    /// Evaluates one of its arms, of any type; `&&` and `||` that short-circuit are this too.
    Conditional(&'a Expr<'a>, &'a Expr<'a>, &'a Expr<'a>),
    /// Evaluates both. The condition is a `bool`, or has the shape of the arms.
    Select(&'a Expr<'a>, &'a Expr<'a>, &'a Expr<'a>),
    /// Evaluates the value, then the place. Gives the value.
    Assign(&'a Expr<'a>, &'a Expr<'a>),
    /// Between scalars, vectors, matrices and enums: converts the elements, and repeats a single one, keeps the
    /// leading ones (a matrix's upper left), or rearranges as many between a vector and a matrix, row by row.
    /// Also between pointers, and between a pointer and a 64-bit integer.
    Convert(&'a Expr<'a>),
    /// One operand for each field, element or row; for a vector, scalars and vectors that add up to it.
    Construct(&'a [&'a Expr<'a>]),
    Call(&'a DeclRef<'a>, &'a [&'a Expr<'a>]),
    /// A row of the library on scalars and vectors: a core opcode (`Op…`) or a name of `GLSL.std.450`.
    Instruction(Name<'a>, &'a [&'a Expr<'a>]),
    /// `spirv_asm`. Its value is the id `result`.
    Asm(&'a [AsmInstruction<'a>]),
    /// Statements, which may jump out, and then a value unless the type is `void`.
    Block(&'a [Stmt<'a>], Option<&'a Expr<'a>>),
    /// Never leaves `check`.
    Pending(&'a Pending<'a>),
}

/// What cannot be spelled out until generic arguments are known, or until it is known what it converts to.
#[derive(Clone, Copy)]
pub enum Pending<'a> {
    Error,
    /// A value parameter, or another value that is a type to the checker.
    Value(Ty<'a>),
    /// `{ a, b }`. Its type is `void`, or an array of generic length.
    List(&'a [&'a Expr<'a>]),
    /// An explicit conversion that involves a generic or an interface type.
    Cast(&'a Expr<'a>),
    /// A constructor of a numeric type whose shape is generic.
    Construct(&'a [&'a Expr<'a>]),

    /// What `{}` gives for the type.
    Default,
    /// `value is Type`, or the same of a type.
    Is(Option<&'a Expr<'a>>, Ty<'a>, Ty<'a>),
    /// `createDynamicObject(id, data)`
    Create(&'a Expr<'a>, &'a Expr<'a>),
    /// The same bytes as another type.
    Reinterpret(&'a Expr<'a>),
    Assert(&'a Expr<'a>, &'a str),
    Each(&'a Expr<'a>),
    Portion(Portion, &'a Expr<'a>),
    /// A pattern, and one of the packs in it.
    Expand(&'a Expr<'a>, Ty<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Components {
    pub(super) indices: [u8; 4],
    pub(super) count: u8,
}

impl Components {
    pub fn as_slice(&self) -> &[u8] {
        &self.indices[..self.count.into()]
    }
}

/// Reading calls `get`, else `reference`. Writing calls `set`, else `reference`; writing a part with `set`
/// reads the whole first. A `Ref` argument takes `reference` where there is one.
#[derive(Clone, Copy)]
pub struct Accessor<'a> {
    pub get: Option<DeclRef<'a>>,
    pub set: Option<DeclRef<'a>>,
    pub reference: Option<DeclRef<'a>>,
    /// `this`, unless the property is static, then the indices. Each is evaluated once.
    pub arguments: &'a [&'a Expr<'a>],
}

#[derive(Clone, Copy)]
pub struct AsmInstruction<'a> {
    pub result: Option<AsmOperand<'a>>,
    pub result_type: Option<AsmOperand<'a>>,
    /// A `Word` or an `Integer`.
    pub opcode: AsmOperand<'a>,
    pub operands: &'a [AsmOperand<'a>],
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum AsmOperand<'a> {
    Word(&'a str),
    Mask(&'a [AsmOperand<'a>]),
    Integer(u64),
    String(&'a str),
    Id(Name<'a>),
    Value(&'a Expr<'a>),
    /// A `Constant`, as a literal.
    Immediate(&'a Expr<'a>),
    Address(&'a Expr<'a>),
    /// `__sampledType(T)` arrives as the vector of four that it means.
    Type(Ty<'a>),
    Builtin(&'a str, Ty<'a>),
}

impl<'a> Expr<'a> {
    pub fn as_constant(&self) -> Option<Constant> {
        if let ExprKind::Constant(constant) = self.kind { Some(constant) } else { None }
    }

    pub fn is_place(&self) -> bool {
        match self.kind {
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Deref(_) | ExprKind::Accessor(_) => true,
            ExprKind::Call(..) => self.is_mutable(),
            ExprKind::Block(_, Some(last)) => last.is_place(),
            _ => self.whole().is_some_and(Expr::is_place),
        }
    }

    /// What this expression selects a part of.
    pub fn whole(&self) -> Option<&'a Expr<'a>> {
        use ExprKind::*;
        match self.kind {
            Field(whole, _) | Index(whole, _) | Swizzle(whole, _) | MatrixSwizzle(whole, _) | Bits(whole, ..) => {
                Some(whole)
            }
            _ => None,
        }
    }

    /// The variable, pointer target or value that this expression is a part of.
    pub fn root(&'a self) -> &'a Expr<'a> {
        self.whole().map_or(self, Expr::root)
    }

    pub(super) fn is_mutable(&self) -> bool {
        self.facts.contains(Facts::MUTABLE)
    }

    pub(super) fn has_effects(&self) -> bool {
        self.facts.contains(Facts::EFFECTS)
    }

    pub(super) fn is_literal(&self) -> bool {
        self.facts.contains(Facts::LITERAL)
    }

    pub(super) fn is_literal_zero(&self) -> bool {
        self.is_literal() && self.as_constant().is_some_and(|constant| constant.bits() == 0)
    }
}
