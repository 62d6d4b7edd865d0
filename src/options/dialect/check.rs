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
    /// `&&`, `||` and `?:` on scalars evaluate only what they need.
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
    pub bit_fields_split_by_width: bool,
    /// So does one of any other type.
    pub bit_fields_split_by_type: bool,
    /// `sizeof` a struct is a multiple of its alignment.
    pub pads_struct_sizes: bool,
    /// A floating-point literal without a suffix keeps 64 bits until it is converted.
    pub wide_float_literals: bool,
    /// There are generics and interfaces, and with them `This`, `__subscript`, tuples and `Optional`.
    pub generics: bool,
    /// The name of a function is a value.
    pub function_values: bool,
    /// An array may have no elements.
    pub empty_arrays: bool,
    /// A function overloads those of bases and enclosing scopes, and does not hide them.
    pub overloads_cross_scopes: bool,
    /// Any enum converts to the type that stores it, and counts as that in arithmetic.
    pub enum_arithmetic: bool,
    /// `sizeof` gives an `int`.
    pub signed_sizes: bool,
    /// A failed `static_assert` or a missing `return` counts only in a function that is used.
    pub checks_when_used: bool,
    /// A constant expression may call a function that only returns a value.
    pub folds_calls: bool,
    /// A constant's shift count is masked to its width, as at run time. Otherwise all bits can be shifted out.
    pub masks_constant_shifts: bool,
    /// An integer division by a literal zero is an error.
    pub refuses_division_by_zero: bool,
    /// A modifier, an initialiser or a statement that would mean nothing is an error, and not ignored.
    pub strict_declarations: bool,
    /// There are parameter blocks, and a constant buffer may hold any type.
    pub parameter_blocks: bool,
    /// `shared` means `groupshared`.
    pub shared_is_groupshared: bool,
    /// An `extern const` takes its value from an `export` in another module.
    pub link_time_constants: bool,
    /// An assignment's place is evaluated before its value.
    pub places_first: bool,
    /// An `out` argument may have any type that converts, and not only the other sign.
    pub converts_outputs: bool,
    /// A variable without an initialiser starts as `{}`.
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
            bit_fields_split_by_width: true,
            bit_fields_split_by_type: true,
            pads_struct_sizes: true,
            wide_float_literals: options.hlsl_version <= 2021,
            generics: false,
            function_values: false,
            empty_arrays: false,
            overloads_cross_scopes: false,
            enum_arithmetic: false,
            signed_sizes: false,
            checks_when_used: false,
            folds_calls: false,
            masks_constant_shifts: true,
            refuses_division_by_zero: false,
            strict_declarations: false,
            parameter_blocks: false,
            shared_is_groupshared: false,
            link_time_constants: false,
            places_first: false,
            converts_outputs: true,
            zero_initialize: false,
        }
    }

    pub fn slang(options: &Options) -> Self {
        CheckRules {
            short_circuit: !options.disable_short_circuit,
            unscoped_enums: options.unscoped_enums,
            bit_fields_split_by_width: options.msvc_bit_fields,
            bit_fields_split_by_type: false,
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
        bit_fields_split_by_width: false,
        bit_fields_split_by_type: false,
        pads_struct_sizes: false,
        wide_float_literals: true,
        generics: true,
        function_values: true,
        empty_arrays: true,
        overloads_cross_scopes: true,
        enum_arithmetic: true,
        signed_sizes: true,
        checks_when_used: true,
        folds_calls: true,
        masks_constant_shifts: false,
        refuses_division_by_zero: true,
        strict_declarations: true,
        parameter_blocks: true,
        shared_is_groupshared: true,
        link_time_constants: true,
        places_first: true,
        converts_outputs: false,
        zero_initialize: false,
    };
}
