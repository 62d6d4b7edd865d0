//! The scalar types.

/// A scalar type. Several have the same representation and differ only in overloading and precision marks.
/// Of two operands, the one whose type comes later here decides the type of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    /// `min16int`: 32 bits, of relaxed precision.
    MinI16,
    MinU16,
    I32,
    U32,
    I64,
    U64,
    F16,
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
    pub const ALL: [Scalar; 16] = {
        use Scalar::*;
        [Bool, I8, U8, I16, U16, MinI16, MinU16, I32, U32, I64, U64, F16, MinF16, WideHalf, F32, F64]
    };

    pub fn class(self) -> ScalarClass {
        use Scalar::*;
        match self {
            Bool => ScalarClass::Bool,
            I8 | I16 | MinI16 | I32 | I64 => ScalarClass::Signed,
            U8 | U16 | MinU16 | U32 | U64 => ScalarClass::Unsigned,
            F16 | MinF16 | WideHalf | F32 | F64 => ScalarClass::Float,
        }
    }

    /// The width in memory, where a `bool` takes 32 bits.
    pub fn bits(self) -> u32 {
        use Scalar::*;
        match self {
            I8 | U8 => 8,
            I16 | U16 | F16 => 16,
            I64 | U64 | F64 => 64,
            Bool | MinI16 | MinU16 | I32 | U32 | MinF16 | WideHalf | F32 => 32,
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
        matches!(self, Scalar::MinI16 | Scalar::MinU16 | Scalar::MinF16)
    }

    /// The type that stands for this one in SPIR-V.
    pub fn representation(self) -> Scalar {
        match self {
            Scalar::MinI16 => Scalar::I32,
            Scalar::MinU16 => Scalar::U32,
            Scalar::MinF16 | Scalar::WideHalf => Scalar::F32,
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
            MinI16 => "min16int",
            MinU16 => "min16uint",
            I32 => "int",
            U32 => "uint",
            I64 => "int64_t",
            U64 => "uint64_t",
            F16 | WideHalf => "half",
            MinF16 => "min16float",
            F32 => "float",
            F64 => "double",
        }
    }
}
