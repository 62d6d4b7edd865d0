//! Faults between the stages of a pipeline.

crate::diagnostics::codes! {
    E0801 STAGE_MISMATCH "a fragment shader that reads what its vertex shader does not write";
}
