//! How the dialects differ in checking. These rules belong to a file: the library's are always Slang's.

use crate::options::{Language, Options};

#[derive(Clone, Copy, Debug)]
pub(crate) struct CheckRules {
    /// Whose view of the library this is.
    pub library_view: Language,
    /// A global name may be used above its declaration.
    pub forward_references: bool,
    /// A literal without a suffix takes the type of what it meets, and has 64 bits until then.
    pub literals_yield: bool,
    /// A decimal literal that is too large for `int` is `uint` before it is `int64_t`.
    pub unsigned_decimal_literals: bool,
    /// An `l` suffix on an integer means 64 bits.
    pub long_is_64_bits: bool,
    /// `half` has 16 bits, and `int16_t` exists.
    pub has_16_bit_types: bool,
    /// `min16float` and its kin are 32-bit types of relaxed precision.
    pub relaxed_minimum_types: bool,
    /// Vectors and matrices convert to smaller ones without a cast.
    pub implicit_truncation: bool,
    /// Aggregates are cast and initialised as flat lists of scalars, whose number must fit.
    pub flat_aggregates: bool,
    pub short_circuit: bool,
    /// `&&`, `||` and `?:` accept vectors, on which they never short-circuit.
    pub vector_logic: bool,
    /// Any method that is not `const` may change `this`.
    pub mutable_this: bool,
    /// Structs have constructors, and defaults for their members.
    pub constructors: bool,
    /// A plain `enum` shows its cases beside it, and converts to numbers.
    pub unscoped_enums: bool,
    /// A variable of a `for` statement lives on in the enclosing block.
    pub loop_variables_leak: bool,
    pub pointers: bool,
    /// `private`, `internal` and `public` are enforced.
    pub access_control: bool,
    /// A conversion that may lose a number's value gets a warning.
    pub warns_of_narrowing: bool,
    /// Structs of the same members convert to each other without a cast.
    pub implicit_struct_casts: bool,
    /// A function's parameters and the outermost block of its body are one scope.
    pub parameters_share_body_scope: bool,
    /// A constant index must lie inside its vector or matrix, as well as inside its array.
    pub checks_vector_bounds: bool,
    /// A new bit-field of another width's type starts a new word.
    pub bit_fields_split_by_type: bool,
    /// `sizeof` a struct is a multiple of its alignment.
    pub pads_struct_sizes: bool,
    pub zero_initialize: bool,
}

impl CheckRules {
    pub fn hlsl(options: &Options) -> Self {
        let is_modern = options.hlsl_version >= 2021;
        CheckRules {
            library_view: Language::Hlsl,
            forward_references: false,
            literals_yield: options.hlsl_version <= 2021,
            unsigned_decimal_literals: options.hlsl_version <= 2021,
            long_is_64_bits: options.hlsl_version > 2021,
            has_16_bit_types: options.enable_16bit_types,
            relaxed_minimum_types: !options.enable_16bit_types,
            implicit_truncation: true,
            flat_aggregates: true,
            short_circuit: is_modern,
            vector_logic: !is_modern,
            mutable_this: true,
            constructors: false,
            unscoped_enums: true,
            loop_variables_leak: !is_modern,
            pointers: false,
            access_control: false,
            warns_of_narrowing: false,
            implicit_struct_casts: !is_modern,
            parameters_share_body_scope: true,
            checks_vector_bounds: true,
            bit_fields_split_by_type: true,
            pads_struct_sizes: true,
            zero_initialize: false,
        }
    }

    pub fn slang(options: &Options) -> Self {
        CheckRules {
            short_circuit: !options.disable_short_circuit,
            unscoped_enums: options.unscoped_enums,
            bit_fields_split_by_type: options.msvc_bit_fields,
            zero_initialize: options.zero_initialize,
            ..Self::LIBRARY
        }
    }

    /// Slang's rules, whatever the flags say.
    pub const LIBRARY: Self = CheckRules {
        library_view: Language::Slang,
        forward_references: true,
        literals_yield: false,
        unsigned_decimal_literals: false,
        long_is_64_bits: false,
        has_16_bit_types: true,
        relaxed_minimum_types: false,
        implicit_truncation: false,
        flat_aggregates: false,
        short_circuit: true,
        vector_logic: true,
        mutable_this: false,
        constructors: true,
        unscoped_enums: false,
        loop_variables_leak: false,
        pointers: true,
        access_control: true,
        warns_of_narrowing: true,
        implicit_struct_casts: false,
        parameters_share_body_scope: false,
        checks_vector_bounds: false,
        bit_fields_split_by_type: false,
        pads_struct_sizes: false,
        zero_initialize: false,
    };
}
