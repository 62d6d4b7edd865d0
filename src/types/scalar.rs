//! The scalar types.

/// A scalar type. Several have the same representation and differ only in overloading and precision marks.
/// Of two operands, the one whose type comes later here decides the type of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    /// `min12int` with 16-bit types, where it has 16 bits. So for the other `Narrow` ones.
    NarrowMinI12,
    NarrowMinI16,
    I16,
    NarrowMinU16,
    U16,
    /// `min12int` without them: 32 bits, of relaxed precision. So for the other `Min` ones.
    MinI12,
    MinI16,
    MinU16,
    I32,
    U32,
    I64,
    U64,
    NarrowMinF10,
    NarrowMinF16,
    F16,
    MinF10,
    MinF16,
    /// HLSL's `half` without 16-bit types: 32 bits.
    WideHalf,
    F32,
    F64,
}

/// The kinds of scalar that SPIR-V has different instructions for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScalarClass {
    Float,
    Signed,
    Unsigned,
    Bool,
}

impl Scalar {
    pub const ALL: [Scalar; 23] = {
        use Scalar::*;
        [
            Bool,
            I8,
            U8,
            NarrowMinI12,
            NarrowMinI16,
            I16,
            NarrowMinU16,
            U16,
            MinI12,
            MinI16,
            MinU16,
            I32,
            U32,
            I64,
            U64,
            NarrowMinF10,
            NarrowMinF16,
            F16,
            MinF10,
            MinF16,
            WideHalf,
            F32,
            F64,
        ]
    };

    pub fn class(self) -> ScalarClass {
        use Scalar::*;
        match self.representation() {
            Bool => ScalarClass::Bool,
            I8 | I16 | I32 | I64 => ScalarClass::Signed,
            U8 | U16 | U32 | U64 => ScalarClass::Unsigned,
            _ => ScalarClass::Float,
        }
    }

    /// The width in memory, where a `bool` takes 32 bits.
    pub fn bits(self) -> u32 {
        use Scalar::*;
        match self.representation() {
            I8 | U8 => 8,
            I16 | U16 | F16 => 16,
            I64 | U64 | F64 => 64,
            _ => 32,
        }
    }

    pub fn is_float(self) -> bool {
        self.class() == ScalarClass::Float
    }

    pub fn is_integer(self) -> bool {
        matches!(self.class(), ScalarClass::Signed | ScalarClass::Unsigned)
    }

    pub fn is_signed(self) -> bool {
        self.class() == ScalarClass::Signed
    }

    /// Whether values of this type are marked `RelaxedPrecision`.
    pub fn is_relaxed(self) -> bool {
        matches!(self, Scalar::MinI12 | Scalar::MinI16 | Scalar::MinU16 | Scalar::MinF10 | Scalar::MinF16)
    }

    /// The type that stands for this one in SPIR-V.
    pub fn representation(self) -> Scalar {
        match self {
            Scalar::NarrowMinI12 | Scalar::NarrowMinI16 => Scalar::I16,
            Scalar::NarrowMinU16 => Scalar::U16,
            Scalar::NarrowMinF10 | Scalar::NarrowMinF16 => Scalar::F16,
            Scalar::MinI12 | Scalar::MinI16 => Scalar::I32,
            Scalar::MinU16 => Scalar::U32,
            Scalar::MinF10 | Scalar::MinF16 | Scalar::WideHalf => Scalar::F32,
            other => other,
        }
    }

    /// The plain type of a class and a width.
    pub fn of(class: ScalarClass, bits: u32) -> Scalar {
        use Scalar::*;
        let by_width = match class {
            ScalarClass::Bool => return Bool,
            ScalarClass::Signed => [I8, I16, I32, I64],
            ScalarClass::Unsigned => [U8, U16, U32, U64],
            ScalarClass::Float => [F16, F16, F32, F64],
        };
        by_width[(bits / 8).ilog2().min(3) as usize]
    }

    pub fn name(self) -> &'static str {
        use Scalar::*;
        match self {
            Bool => "bool",
            I8 => "int8_t",
            U8 => "uint8_t",
            I16 => "int16_t",
            U16 => "uint16_t",
            MinI12 | NarrowMinI12 => "min12int",
            MinI16 | NarrowMinI16 => "min16int",
            MinU16 | NarrowMinU16 => "min16uint",
            I32 => "int",
            U32 => "uint",
            I64 => "int64_t",
            U64 => "uint64_t",
            F16 | WideHalf => "half",
            MinF10 | NarrowMinF10 => "min10float",
            MinF16 | NarrowMinF16 => "min16float",
            F32 => "float",
            F64 => "double",
        }
    }
}
