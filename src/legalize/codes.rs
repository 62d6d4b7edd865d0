//! The errors that are found only in optimised code.

crate::diagnostics::codes! {
    E0701 UNRESOLVED_RESOURCE "a resource or a reference that is chosen at run time";
    E0702 WRONG_STAGE "an operation that the shader's stage lacks";
    E0703 NOT_CONSTANT "an operand that Vulkan needs to be a constant";
    E0704 TARGET "a feature that the target version or the allowed extensions lack";
}
