//! Faults in what a shader shows to its host and to the neighbouring stages.

crate::diagnostics::codes! {
    E0501 BINDING "a resource that cannot be bound as asked";
    E0502 LAYOUT "members that cannot be placed as asked";
    E0503 PARAMETER "a shader parameter of a kind that Vulkan lacks";
    E0504 SEMANTIC "a semantic that is missing, repeated, or wrong for its stage or type";
    E0505 LOCATION "stage variables whose locations conflict";
    E0506 ENTRY_ATTRIBUTE "an entry point with a missing or faulty attribute";
    E0507 ENTRY_SIGNATURE "an entry point whose parameters do not suit its stage";
    E0508 ATTRIBUTE "an attribute with faulty arguments, or in the wrong place";
    W0501 SHARED_BINDING "two resources that the shader uses share a binding" ["39001"];
    W0502 IGNORED_PLACEMENT "a register or an attribute that has no effect on an entry point's parameter";
}
