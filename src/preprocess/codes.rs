//! The preprocessor's errors and warnings.

crate::diagnostics::codes! {
    E0101 DIRECTIVE "a malformed or misplaced preprocessor directive";
    E0102 MACRO_USE "a macro used with the wrong arguments";
    E0103 MISSING_INCLUDE "an included file that was not found";
    E0104 USER_ERROR "an `#error` directive";
    W0101 USER_WARNING "a `#warning` directive" ["#warnings", "15901"];
    W0102 MACRO_REDEFINED "a macro defined again with another replacement" ["macro-redefined", "15400"];
    W0103 LETTER_CASE "a file whose name is written in another letter case than it has";
}
