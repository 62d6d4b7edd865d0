//! Slang's `[require(…)]`: the stages, targets and versions that a function is for.
//!
//! The capabilities and extensions of a module follow from its instructions, so the other atoms need no action.

use crate::check::instance::EntryPoint;
use crate::check::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::options::{SpirvVersion, Stage};
use crate::syntax::ast;
use crate::types::Decl;

const TARGETS: [&str; 9] = ["spirv", "hlsl", "glsl", "metal", "wgsl", "cuda", "cpp", "c", "llvm"];

impl<'a> Checker<'a> {
    /// Reports each function that an entry point uses and that is not for it.
    pub(in crate::check) fn check_requirements(&mut self, entries: &[EntryPoint<'a>]) {
        let is_marked = |decl: &'a Decl<'a>| {
            !decl.is_library() && decl.ancestors().any(|scope| scope.attribute("require").is_some())
        };
        if self.options.ignore_capabilities
            || !self.reached_functions().iter().any(|function| is_marked(function.reference.decl))
        {
            return;
        }
        for entry in entries {
            for (function, call) in self.calls_from(entry.function) {
                let Some(scope) =
                    function.ancestors().find(|scope| !scope.is_library() && !self.is_available(scope, entry.stage))
                else {
                    continue;
                };
                let message = format!(
                    "`{}` uses `{}`, whose requirements this {} shader does not meet",
                    entry.name,
                    function.name,
                    entry.stage.name()
                );
                let diagnostic =
                    Diagnostic::new(codes::UNAVAILABLE, entry.function.decl.span(), message).label(call, "called here");
                self.report(Self::label_declaration(diagnostic, scope, "its `[require]` is here"));
            }
        }
    }

    /// Of several `[require]`, one must hold, with all its atoms.
    fn is_available(&self, decl: &Decl<'a>, stage: Stage) -> bool {
        let holds = |atom: &str| {
            let is_recent_enough =
                SpirvVersion::of_atom(atom).is_none_or(|version| version <= self.options.spirv_version);
            targets_of(atom).is_none_or(|targets| targets.contains(&"spirv"))
                && stages_of(atom).is_none_or(|stages| stages.contains(&stage))
                && (is_recent_enough || !self.options.restrictive_capability_check)
        };
        let mut requirements =
            decl.modifiers().attributes.iter().filter(|attribute| attribute.name.name.as_str() == "require").peekable();
        requirements.peek().is_none() || requirements.any(|requirement| atoms(requirement).all(holds))
    }

    /// Says so if no stage or no target has all the atoms of one `[require]`.
    pub(super) fn contradiction(requirement: &ast::Attribute<'a>) -> Option<String> {
        fn are_disjoint<T: PartialEq>(sets: Option<(Vec<T>, Vec<T>)>) -> bool {
            sets.is_some_and(|(first, second)| !first.iter().any(|member| second.contains(member)))
        }
        let mut pairs = atoms(requirement).flat_map(|first| atoms(requirement).map(move |second| (first, second)));
        let (first, second) = pairs.find(|&(a, b)| {
            are_disjoint(stages_of(a).zip(stages_of(b))) || are_disjoint(targets_of(a).zip(targets_of(b)))
        })?;
        Some(format!("nothing is both `{first}` and `{second}`; give each a `[require]` of its own"))
    }
}

fn atoms<'a>(requirement: &ast::Attribute<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    requirement.arguments.iter().filter_map(|argument| match argument.kind {
        ast::ExprKind::Name(name) => Some(name.as_str()),
        _ => None,
    })
}

/// An atom such as `glsl_hlsl_spirv` names any of several targets.
fn targets_of(atom: &str) -> Option<Vec<&str>> {
    atom.split('_').map(|part| TARGETS.contains(&part).then_some(part)).collect()
}

/// An atom such as `compute_fragment` names any of several stages.
fn stages_of(atom: &str) -> Option<Vec<Stage>> {
    atom.split('_').map(Stage::from_name).collect()
}
