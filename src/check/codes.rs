//! The faults that checking finds.

crate::diagnostics::codes! {
    E0301 UNDECLARED "a name that nothing declares";
    E0302 REDECLARED "a name that is declared twice";
    E0303 NO_MEMBER "a member or subscript that the type lacks";
    E0304 WRONG_KIND "a type where a value belongs, or the reverse";
    E0305 MISMATCH "a value that does not convert to the type needed";
    E0306 OPERANDS "operands that the operator does not take";
    E0307 NO_OVERLOAD "arguments that no overload takes";
    E0308 AMBIGUOUS "a name or call with several equally good meanings";
    E0309 IMMUTABLE "a write to something that cannot be written";
    E0310 NOT_CONSTANT "a value that must be known when compiling";
    E0311 GENERIC_ARGUMENTS "generic arguments that do not fit their parameters";
    E0312 CONFORMANCE "a type that lacks what its interface requires";
    E0313 CYCLE "a declaration that depends on itself";
    E0314 INITIALIZER "an initialiser that does not fit its type";
    E0315 CONTROL_FLOW "a jump or label that has no place here";
    E0316 INVALID_TYPE "a type that cannot exist, or cannot be used here";
    E0317 INVALID_DECLARATION "a declaration or modifier that is not allowed here";
    E0318 INACCESSIBLE "a declaration that is hidden from this place";
    E0319 UNDEFINED "a declaration that is used but never defined";
    E0320 RECURSION "a function that calls itself";
    E0321 ENTRY_POINT "an entry point that cannot be found or has no stage";
    E0322 ASSERTION "a static assertion that does not hold";
    E0323 OUT_OF_RANGE "a constant outside the range that its use allows";
    E0324 DYNAMIC "a value of interface type that cannot be represented";
    E0325 ERROR_HANDLING "an error that nothing catches or passes on";
    E0326 ATTRIBUTE "an attribute in the wrong place, or with the wrong arguments";
    E0327 UNAVAILABLE "a function that requires another stage, target or version";
    W0301 TRUNCATION "a vector or matrix that loses components without a cast" ["conversion"];
    W0302 UNINITIALIZED "a variable that is read before it is set";
    W0303 UNWRITTEN_OUTPUT "an `out` parameter that is never written";
    W0304 NARROWING "a number that is converted to a narrower type without a cast" ["30081"];
    W0305 DEPRECATED "a use of something that is marked as deprecated" ["31200", "deprecated-declarations"];
    W0306 IGNORED_ATTRIBUTE "an attribute that is misspelt or has no effect here" ["31000", "attribute-statement", "attribute-type", "ignored-attributes"];
    W0307 MAY_NOT_RETURN "a function that returns no value on some path";
}
