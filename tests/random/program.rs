//! The programs that are generated. Each is well defined: indices are in bounds, divisors are positive, every loop
//! ends, expressions have no effects, and floats hold only small whole numbers, on which arithmetic is exact.

use crate::layout::Layout;

/// Floats are reduced by this after each operation.
pub const FLOAT_MODULUS: i64 = 64;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Scalar {
    Bool,
    Float,
    Int { bits: u32, is_signed: bool },
}

pub const UINT: Scalar = Scalar::Int { bits: 32, is_signed: false };
pub const INT: Scalar = Scalar::Int { bits: 32, is_signed: true };

impl Scalar {
    /// Brings a number into this type's range. A 64-bit unsigned one keeps only its bits.
    pub fn wrap(self, number: i64) -> i64 {
        match self {
            Scalar::Bool => (number != 0).into(),
            Scalar::Float => number % FLOAT_MODULUS,
            Scalar::Int { bits, is_signed: true } => number << (64 - bits) >> (64 - bits),
            Scalar::Int { bits, is_signed: false } => (number as u64 & u64::MAX >> (64 - bits)) as i64,
        }
    }
}

#[derive(Clone, PartialEq, Debug)]
pub enum Type {
    Scalar(Scalar),
    Vector(Scalar, usize),
    Matrix(Scalar, usize, usize),
    Array(Box<Type>, usize),
    /// Its number among the program's structs, and its members.
    Struct(usize, Vec<Type>),
}

impl Type {
    pub fn vector(scalar: Scalar, count: usize) -> Type {
        if count == 1 { Type::Scalar(scalar) } else { Type::Vector(scalar, count) }
    }

    /// The element and the length of a scalar or a vector.
    pub fn as_vector(&self) -> Option<(Scalar, usize)> {
        match *self {
            Type::Scalar(scalar) => Some((scalar, 1)),
            Type::Vector(scalar, count) => Some((scalar, count)),
            _ => None,
        }
    }

    pub fn parts(&self) -> Vec<Type> {
        match self {
            Type::Scalar(_) => Vec::new(),
            &Type::Vector(scalar, count) => vec![Type::Scalar(scalar); count],
            &Type::Matrix(scalar, rows, columns) => vec![Type::Vector(scalar, columns); rows],
            Type::Array(element, count) => vec![(**element).clone(); *count],
            Type::Struct(_, members) => members.clone(),
        }
    }
}

#[derive(Clone, PartialEq, Debug)]
pub enum Value {
    Number(i64),
    Parts(Vec<Value>),
}

/// A variable's number, which is unique in its program. The input is number 0.
pub type Variable = usize;

pub const INPUT: Variable = 0;

#[derive(Clone)]
pub enum Step {
    Member(usize),
    /// Any `uint`, and the length that it is reduced by.
    Index(Expr, usize),
    Swizzle(Vec<usize>),
}

#[derive(Clone)]
pub struct Place {
    pub variable: Variable,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
    Less,
    Equal,
}

#[derive(Clone)]
pub struct Expr {
    pub ty: Type,
    pub kind: Box<ExprKind>,
}

#[derive(Clone)]
pub enum ExprKind {
    Literal(i64),
    Read(Place),
    Not(Expr),
    Binary(Operator, Expr, Expr),
    Convert(Expr),
    Construct(Vec<Expr>),
    Conditional(Expr, Expr, Expr),
    /// The same choice, by a template or a generic function.
    Generic(Expr, Expr, Expr),
    /// The sum or the exclusive or of two `uint`s, by a call through an interface.
    Dispatch(Expr, Expr, Expr),
    /// A matrix times a vector.
    Transform(Expr, Expr),
    /// Of a function that has no effects.
    Call(usize, Vec<Expr>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum LoopForm {
    For,
    Unrolled,
    While,
    DoWhile,
}

pub enum Argument {
    In(Expr),
    InOut(Place),
}

pub enum Stmt {
    Declare(Variable, Expr),
    Assign(Place, Expr),
    AddAssign(Place, Expr),
    /// Folds a `uint` into the program's hash.
    Record(Expr),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    /// A counter, and the number of trips.
    Loop(LoopForm, Variable, Expr, Vec<Stmt>),
    /// Each case has its value, or none for the default, and falls through.
    Switch(Expr, Vec<(Option<i64>, Vec<Stmt>)>),
    Call(Variable, usize, Vec<Argument>),
    Break,
    Continue,
    Return(Expr),
}

pub struct Function {
    /// Each with whether it is `inout`.
    pub parameters: Vec<(Variable, Type, bool)>,
    pub result: Type,
    pub body: Vec<Stmt>,
    pub is_pure: bool,
    pub is_kept: bool,
}

/// Where the input lies.
#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Constants,
    /// Reached through a function that passes the buffer on as a value.
    Structured,
    Writable,
    Pointer,
}

pub struct Global {
    pub variable: Variable,
    pub first: Expr,
    pub is_shared: bool,
}

pub struct Program {
    pub is_slang: bool,
    pub layout: Layout,
    pub is_row_major: bool,
    pub home: Home,
    pub structs: Vec<Type>,
    pub input: (Type, Value),
    pub globals: Vec<Global>,
    /// The last is the one that the entry point calls.
    pub functions: Vec<Function>,
    /// The scalars that are written out at the end, after the hash.
    pub outputs: Vec<Expr>,
}
