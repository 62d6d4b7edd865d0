//! Errors in finding and joining modules.

crate::diagnostics::codes! {
    E0210 MISSING_MODULE "an imported module that was not found";
    E0211 IMPORT_CYCLE "a module that imports itself, perhaps through others";
    E0212 MODULE_PART "a file that is not the part of a module that its use needs";
}
