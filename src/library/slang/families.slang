// Families of built-in types: element kinds (float, signed, unsigned, bool) by shapes (scalar, vector, matrix).

[__family("fiub", "svm")] interface __Plain {}
[__family("fiu", "svm")] interface __Numbers {}
[__family("f", "svm")] interface __Floats {}
[__family("iu", "svm")] interface __Integers {}
[__family("i", "svm")] interface __Signed {}
[__family("u", "svm")] interface __Unsigned {}
[__family("b", "svm")] interface __Bools {}
[__family("iub", "svm")] interface __Logical {}
[__family("fiub", "s")] interface __Scalars {}
[__family("fiub", "v")] interface __Vectors {}
[__family("fiub", "m")] interface __Matrices {}
[__family("f", "sv")] interface __FloatVectors {}
[__family("iu", "sv")] interface __IntegerVectors {}
[__family("fiu", "sv")] interface __NumberVectors {}
[__family("fiub", "sv")] interface __PlainVectors {}
[__family("fiu", "svm", 32)] interface __Words {}
[__family("fiu", "svm", 16)] interface __HalfWords {}

// The families that Slang's users name.
[__family("fiub", "s")] interface __BuiltinType {}
[__family("fiu", "s")] interface __BuiltinArithmeticType : __BuiltinType, IArithmetic {}
[__family("fi", "s")] interface __BuiltinSignedArithmeticType : __BuiltinArithmeticType {}
[__family("iub", "s")] interface __BuiltinLogicalType : __BuiltinType, ILogical {}
[__family("iu", "s")] interface __BuiltinIntegerType : __BuiltinArithmeticType, __BuiltinLogicalType, IInteger {}
[__family("i", "s")] interface __BuiltinSignedIntegerType : __BuiltinIntegerType, __BuiltinSignedArithmeticType {}
[__family("iu", "s", 32)] interface __BuiltinInt32Type : __BuiltinIntegerType {}
[__family("iu", "s", 64)] interface __BuiltinInt64Type : __BuiltinIntegerType {}
[__family("f", "s")] interface __BuiltinRealType : __BuiltinSignedArithmeticType {}
[__family("f", "s")] interface __BuiltinFloatingPointType : __BuiltinRealType, IFloat {}
[__family("fiub", "sv")] interface ITexelElement {}
[__family("fiu", "s")] interface IAtomicable {}
[__family("fiu", "s")] interface IArithmeticAtomicable : IAtomicable, IArithmetic {}
[__family("iu", "s")] interface IBitAtomicable : IArithmeticAtomicable, IInteger {}
[__family("fiu", "s")] interface ICoopElement : __BuiltinArithmeticType {}
[__family("f", "s")] interface IFloatingPointCoopElement : ICoopElement, __BuiltinFloatingPointType {}
