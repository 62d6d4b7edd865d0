//! Says why a call has no overload, or more than one.

use super::{Rejection, Viable};
use crate::check::name::{Found, Overloads};
use crate::check::tree::{Direction, Expr};
use crate::check::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::source::Span;
use crate::types::{Decl, List};

/// How many overloads a message lists.
const MAX_LISTED: usize = 8;

impl<'a> Checker<'a> {
    pub(super) fn report_ambiguity(
        &mut self,
        overloads: &Overloads<'a>,
        first: Viable<'a>,
        second: Viable<'a>,
        span: Span,
    ) {
        let message = format!("this call of `{}` is ambiguous", shown_name(overloads));
        let diagnostic = Self::label_declaration(
            Diagnostic::new(codes::AMBIGUOUS, span, message),
            first.reference.decl,
            "it could mean this",
        );
        self.report(Self::label_declaration(diagnostic, second.reference.decl, "or this"));
    }

    pub(super) fn report_rejections(&mut self, overloads: &Overloads<'a>, arguments: &[&'a Expr<'a>], span: Span) {
        if self.context.is_quiet {
            return self.error(codes::NO_OVERLOAD, span, "");
        }
        let name = shown_name(overloads);
        let rejected =
            |found: &Found<'a>| Some((found.reference.decl, self.try_overload(*found, overloads, arguments).err()?));
        let mut rejections: Vec<_> = overloads.candidates.iter().filter_map(rejected).collect();
        rejections.sort_by_key(|(_, rejection)| matches!(rejection, Rejection::ArgumentCount));
        if let [(decl, rejection)] = rejections[..] {
            let place = match rejection {
                Rejection::Argument { position, .. } => arguments.get(position).map_or(span, |argument| argument.span),
                _ => span,
            };
            let message = format!("cannot call `{name}`: {}", self.explain(decl, rejection, arguments.len()));
            return self.report(Self::label_declaration(
                Diagnostic::new(codes::NO_OVERLOAD, place, message),
                decl,
                "declared here",
            ));
        }
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty).collect();
        let mut diagnostic = Diagnostic::new(
            codes::NO_OVERLOAD,
            span,
            format!("no overload of `{name}` takes `({})`", List(&types, ", ")),
        );
        for &(decl, rejection) in rejections.iter().take(MAX_LISTED) {
            let why = self.explain(decl, rejection, arguments.len());
            diagnostic = if decl.is_library() {
                diagnostic.note(format!("`{name}({})`: {why}", self.parameter_list(decl)))
            } else {
                diagnostic.label(decl.span(), why)
            };
        }
        if rejections.len() > MAX_LISTED {
            diagnostic = diagnostic.note(format!("and {} more overloads", rejections.len() - MAX_LISTED));
        }
        self.report(diagnostic);
    }

    fn explain(&mut self, decl: &'a Decl<'a>, rejection: Rejection<'a>, given: usize) -> String {
        match rejection {
            Rejection::ArgumentCount => {
                let count = self.declared_signature(decl).written_parameters().len();
                format!("it takes {count} argument{}, not {given}", if count == 1 { "" } else { "s" })
            }
            Rejection::WrittenGenerics => "it does not take these generic arguments".to_owned(),
            Rejection::NotInferred(parameter) => {
                format!("its parameter `{}` cannot be inferred from these arguments", parameter.name)
            }
            Rejection::Constraint(constraint) => constraint.to_string(),
            Rejection::Substitution => "its signature makes no sense with these arguments".to_owned(),
            Rejection::Argument { position, expected, found } => {
                format!("argument {} is `{found}`, but `{expected}` is needed", position + 1)
            }
        }
    }

    fn parameter_list(&mut self, decl: &'a Decl<'a>) -> String {
        let shown = self.declared_signature(decl).written_parameters().iter().map(|parameter| {
            let direction = match parameter.direction {
                Direction::Out => "out ",
                Direction::InOut | Direction::Ref => "inout ",
                Direction::In | Direction::ConstRef => "",
            };
            format!("{direction}{} {}", parameter.ty, parameter.name)
        });
        shown.collect::<Vec<_>>().join(", ")
    }
}

fn shown_name(overloads: &Overloads<'_>) -> String {
    match (overloads.name.name.as_str(), overloads.candidates.first().and_then(|found| found.owner)) {
        ("__init", Some(owner)) => owner.to_string(),
        ("__subscript", Some(owner)) => format!("{owner}[]"),
        (name, _) => name.to_owned(),
    }
}
