//! The errors that lowering finds.

crate::diagnostics::codes! {
    E0602 NO_ADDRESS "a value that has no address, where one is needed";
    E0603 ADDRESS_SPACE "pointers into different kinds of memory that meet";
    E0604 ASSEMBLY "faulty inline SPIR-V";
    E0605 NOT_CONSTANT "a run-time value where SPIR-V needs a constant";
    E0606 INTRINSIC "a built-in function used in a way that SPIR-V cannot express";
}
