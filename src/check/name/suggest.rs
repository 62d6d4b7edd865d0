//! What to say of names that are not found: "did you mean", or that they are Slang's and not built yet.

use crate::check::Checker;
use crate::diagnostics::Diagnostic;
use crate::library;
use crate::source::Name;
use crate::syntax::ast;
use crate::types::Ty;

impl<'a> Checker<'a> {
    pub(super) fn unbuilt_feature(&self, ident: ast::Ident<'a>) -> Option<Diagnostic> {
        let feature = match ident.name.as_str() {
            "BFloat16" | "FloatE4M3" | "FloatE5M2" => format!("the type `{}`", ident.name),
            "IDifferentiableFunc" | "IDifferentiableMutatingFunc" | "Differential" | "dzero" | "dadd" | "dmul" => {
                format!("`{}`, which automatic differentiation supplies", ident.name)
            }
            _ => return None,
        };
        self.rules().generics.then(|| Diagnostic::unsupported(ident.span, feature))
    }

    pub(super) fn suggest_name(&self, diagnostic: Diagnostic, name: Name<'a>) -> Diagnostic {
        if !self.wants_suggestions() {
            return diagnostic;
        }
        if let Some(hidden) = self.declarations.named(self.declarations.root, name).first() {
            let why = if hidden.module == self.context.module {
                "it is declared below its use"
            } else {
                "it is in a module that is not imported here"
            };
            return diagnostic.label(hidden.span(), why);
        }
        let declared = self.context.decl.ancestors().flat_map(|scope| self.declarations.by_name.names_in(scope));
        let built_in = library::all_globals()
            .map(|entry| entry.name())
            .chain(["float", "float2", "float3", "float4", "uint", "bool", "void"]);
        with_nearest(
            diagnostic,
            name,
            self.locals.names(self.context.floor).chain(declared).chain(built_in.map(|name| -> &'a str { name })),
        )
    }

    pub(super) fn suggest_member(&self, diagnostic: Diagnostic, ty: Ty<'a>, name: Name<'a>) -> Diagnostic {
        let Some(owner) = ty.declaration().filter(|_| self.wants_suggestions()) else { return diagnostic };
        let built_in = self
            .memo(owner.decl)
            .library
            .into_iter()
            .flat_map(library::all_members)
            .map(|entry| -> &'a str { entry.name() });
        with_nearest(diagnostic, name, self.declarations.by_name.names_in(owner.decl).chain(built_in))
    }

    /// A search reads every name, so a file with thousands of faults gets it for the first few only.
    fn wants_suggestions(&self) -> bool {
        !self.context.is_quiet && self.diagnostics.len() < 20
    }
}

fn with_nearest<'a>(diagnostic: Diagnostic, name: Name<'a>, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    match nearest(name.as_str(), name.as_str().len() / 3, known) {
        Some(nearest) => diagnostic.note(format!("did you mean `{nearest}`?")),
        None => diagnostic,
    }
}

/// The known name that the fewest edits lead to, if they are no more than `allowed`.
pub(in crate::check) fn nearest<'a>(
    name: &str,
    allowed: usize,
    known: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let plausible =
        known.filter(|other| !other.starts_with("__") && other.len().abs_diff(name.len()) <= allowed && *other != name);
    let scored =
        plausible.map(|other| (strsim::osa_distance(&name.to_ascii_lowercase(), &other.to_ascii_lowercase()), other));
    scored.min().filter(|&(distance, _)| distance <= allowed).map(|(_, nearest)| nearest)
}
