//! The codes of all phases.

use crate::diagnostics::{self, Code};
use crate::{check, interface, legalize, lower, modules, preprocess, project, reflect, syntax};

pub(crate) fn all_codes() -> impl Iterator<Item = Code> {
    let phases = [
        diagnostics::ALL,
        preprocess::codes::ALL,
        syntax::codes::ALL,
        modules::codes::ALL,
        check::codes::ALL,
        interface::codes::ALL,
        lower::codes::ALL,
        legalize::codes::ALL,
        reflect::codes::ALL,
        project::codes::ALL,
    ];
    phases.into_iter().flatten().copied()
}

pub(crate) fn find_code(id: &str) -> Option<Code> {
    all_codes().find(|code| code.id == id)
}
