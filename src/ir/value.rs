//! Operands and constants.

use super::{Decoration, FunctionId, GlobalId, Local, Text, Type, handles};
use std::fmt;

handles! {
    /// An interned constant.
    ConstantId;
}

/// Any operand of an instruction, in four bytes: a [`ValueKind`]'s tag and index.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// The result of an instruction of the current function.
    Local(Local),
    Constant(ConstantId),
    /// The pointer to a global variable.
    Global(GlobalId),
    /// A word that is written as it is. One that needs more than 29 bits is a [`ConstantKind::Word`].
    Literal(u32),
    Type(Type),
    Function(FunctionId),
    /// A string: in place where the grammar wants a literal, else an `OpString` or an imported instruction set.
    Text(Text),
}

const INDEX_BITS: u32 = 29;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;
const LITERAL_TAG: u32 = 3;

impl Value {
    /// The result of an instruction that has none.
    pub const VOID: Value = Value(1 << INDEX_BITS);

    /// A literal operand that is known to be small, such as an enumerant or an index. See [`super::Module::word`].
    pub const fn literal(word: u32) -> Value {
        assert!(word <= INDEX_MASK);
        Value(LITERAL_TAG << INDEX_BITS | word)
    }

    pub(super) fn try_literal(word: u32) -> Option<Value> {
        (word <= INDEX_MASK).then(|| Value::literal(word))
    }

    #[inline]
    pub fn kind(self) -> ValueKind {
        let index = self.0 & INDEX_MASK;
        match self.0 >> INDEX_BITS {
            0 => ValueKind::Local(Local::from_u32(index)),
            1 => ValueKind::Constant(ConstantId::from_u32(index)),
            2 => ValueKind::Global(GlobalId::from_u32(index)),
            LITERAL_TAG => ValueKind::Literal(index),
            4 => ValueKind::Type(Type::from_u32(index)),
            5 => ValueKind::Function(FunctionId::from_u32(index)),
            _ => ValueKind::Text(Text::from_u32(index)),
        }
    }

    pub fn as_literal(self) -> Option<u32> {
        (self.0 >> INDEX_BITS == LITERAL_TAG).then_some(self.0 & INDEX_MASK)
    }
}

macro_rules! tags {
    ($($tag:literal $handle:ident $accessor:ident;)*) => {$(
        impl From<$handle> for Value {
            #[inline]
            fn from(handle: $handle) -> Value {
                Value($tag << INDEX_BITS | handle.as_u32())
            }
        }

        impl Value {
            #[inline]
            pub fn $accessor(self) -> Option<$handle> {
                (self.0 >> INDEX_BITS == $tag).then(|| $handle::from_u32(self.0 & INDEX_MASK))
            }
        }
    )*};
}

tags! {
    0 Local as_local;
    1 ConstantId as_constant;
    2 GlobalId as_global;
    4 Type as_type;
    5 FunctionId as_function;
    6 Text as_text;
}

impl fmt::Debug for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(formatter)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: Type,
    pub kind: ConstantKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstantKind {
    /// The bits of a number, zero-extended; 0 or 1 for a Boolean.
    Scalar(u64),
    /// Its parts, which may be specialization constants.
    Composite(Box<[Value]>),
    /// All zeros. Never a scalar, a vector or a matrix, which have one spelling each.
    Null,
    Undefined,
    /// A literal operand too large for [`ValueKind::Literal`].
    Word(u32),
    /// A value that the host may replace. `default` is an ordinary constant; `SpecId` is among the decorations.
    Specialization {
        default: Value,
        name: Option<Text>,
        decorations: Box<[Decoration]>,
    },
    /// An `OpSpecConstantOp`.
    Operation {
        op: spirv::Op,
        operands: Box<[Value]>,
    },
    /// Any other instruction that stands among the constants, as inline SPIR-V may ask for.
    Instruction {
        opcode: u32,
        operands: Box<[Value]>,
    },
}
