//! Faults in the description of a build.

crate::diagnostics::codes! {
    E0810 MANIFEST "a faulty manifest or list of commands";
}
