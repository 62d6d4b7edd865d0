//! The parser's errors.

crate::diagnostics::codes! {
    E0201 SYNTAX "text that is not in the language's grammar";
    E0202 UNBALANCED "a bracket without its partner";
    E0203 LITERAL "a malformed literal";
}
