//! Finds the entry points, and the other functions that a module must keep.

use crate::check::declaration::has_body;
use crate::check::{Checker, codes};
use crate::options::{EntryRequest, Stage};
use crate::source::{Name, Span};
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, ModuleId, Ty};

#[derive(Clone, Copy)]
pub struct EntryPoint<'a> {
    /// As the source has it.
    pub name: Name<'a>,
    pub function: DeclRef<'a>,
    pub stage: Stage,
}

impl<'a> Checker<'a> {
    /// The entry points that the options name, or else that the source marks. All that they use is then reached.
    pub fn entry_points(&mut self) -> Vec<EntryPoint<'a>> {
        let entries: Vec<_> = match &self.options.entries[..] {
            [] => self
                .marked_functions()
                .into_iter()
                .filter_map(|decl| self.entry_point(DeclRef::plain(decl), None))
                .collect(),
            requests => requests.iter().filter_map(|request| self.requested_entry_point(request)).collect(),
        };
        let mut roots = self.exports();
        if entries.is_empty() && roots.is_empty() && !self.has_errors() {
            self.error(
                codes::ENTRY_POINT,
                Span::NONE,
                "there is no entry point: mark a function with `[shader(\"…\")]`, or name one and its stage",
            );
        }
        self.begin_dynamic_types();
        for entry in &entries {
            roots.extend([entry.function].into_iter().chain(self.patch_constant_function(entry.function)));
            for parameter in self.signature(entry.function).parameters {
                self.note_stored(parameter.ty, &mut Default::default());
                if let Some(syntax) = parameter.syntax.filter(|syntax| !syntax.modifiers.has("uniform"))
                    && matches!(
                        entry.stage,
                        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry | Stage::Fragment
                    )
                {
                    self.check_varying(parameter.ty, syntax.name.span);
                }
            }
        }
        if !self.has_errors() {
            self.reach(&roots);
            self.check_requirements(&entries);
        }
        entries
    }

    /// The functions of an HLSL library that other modules may call.
    pub fn exports(&self) -> Vec<DeclRef<'a>> {
        let is_exported = |decl: &&Decl<'a>| {
            self.options.library
                && has_body(decl)
                && decl.modifiers().has("export")
                && decl.attribute("shader").is_none()
        };
        self.declarations.globals.iter().copied().filter(is_exported).map(DeclRef::plain).collect()
    }

    pub fn patch_constant_function(&mut self, hull: DeclRef<'a>) -> Option<DeclRef<'a>> {
        let argument = hull.decl.attribute("patchconstantfunc")?.arguments.first()?;
        let ast::ExprKind::String(name) = argument.kind else { return None };
        let scopes = hull.decl.ancestors().filter(|scope| scope.kind == DeclKind::Namespace);
        let found = scopes
            .flat_map(|scope| self.declarations.named(scope, self.names.intern(name)).iter().rev())
            .copied()
            .find(|decl| has_body(decl));
        if found.is_none() {
            self.error(codes::ENTRY_POINT, argument.span, format!("there is no patch constant function `{name}`"));
        }
        found.map(DeclRef::plain)
    }

    fn marked_functions(&self) -> Vec<&'a Decl<'a>> {
        let root = self.declarations.root.module;
        let is_marked = |decl: &&Decl<'a>| {
            decl.attribute("shader").is_some() || !self.options.library && decl.attribute("numthreads").is_some()
        };
        self.declarations
            .globals
            .iter()
            .copied()
            .filter(|decl| decl.module == root && has_body(decl) && self.memo(decl).identity.is_empty())
            .filter(is_marked)
            .collect()
    }

    /// The stage of all entry points, if they have one.
    pub(in crate::check) fn only_stage(&self) -> Option<Stage> {
        let named =
            |request: &EntryRequest| request.stage.or_else(|| marked_stage(self.function_named(&request.name)?));
        let stages: Vec<_> = match &self.options.entries[..] {
            [] => self.marked_functions().into_iter().map(marked_stage).collect(),
            requests => requests.iter().map(named).collect(),
        };
        stages.first().copied().flatten().filter(|&first| stages.iter().all(|&stage| stage == Some(first)))
    }

    fn function_named(&self, path: &str) -> Option<&'a Decl<'a>> {
        let mut found: &[&'a Decl<'a>] = &[self.declarations.root];
        for name in path.split([':', '.']).filter(|name| !name.is_empty()) {
            found = self.declarations.named(found.first()?, self.names.intern(name));
        }
        let functions = found.iter().copied().filter(|decl| decl.kind == DeclKind::Function);
        functions.max_by_key(|decl| {
            (has_body(decl), decl.module == self.declarations.root.module, marked_stage(decl).is_some())
        })
    }

    fn requested_entry_point(&mut self, request: &EntryRequest) -> Option<EntryPoint<'a>> {
        let (name, inline_arguments) =
            request.name.split_once('<').map_or((&*request.name, None), |(name, rest)| (name, rest.strip_suffix('>')));
        let Some(decl) = self.function_named(name) else {
            self.error(codes::ENTRY_POINT, Span::NONE, format!("there is no function `{name}` to be the entry point"));
            return None;
        };
        let texts = request
            .generic_arguments
            .iter()
            .map(String::as_str)
            .chain(inline_arguments.into_iter().flat_map(|list| list.split(',')));
        let arguments: Vec<_> = texts.map(|text| self.argument_from_text(text)).collect();
        let is_generic = !self.memo(decl).parameters.is_empty();
        let function = if is_generic {
            self.applied_reference(DeclRef::plain(decl), &arguments, decl.span())?
        } else {
            DeclRef::plain(decl)
        };
        self.entry_point(function, request.stage)
    }

    fn entry_point(&mut self, function: DeclRef<'a>, requested: Option<Stage>) -> Option<EntryPoint<'a>> {
        let decl = function.decl;
        let stage = requested.or(marked_stage(decl));
        if stage.is_none() {
            self.error(
                codes::ENTRY_POINT,
                decl.span(),
                format!("the stage of `{}` is unknown: give it `[shader(\"…\")]`, or name the stage", decl.name),
            );
        }
        Some(EntryPoint { name: decl.name, function, stage: stage? })
    }

    /// A type or a value that an option spells, in which every module's names can be used.
    pub(super) fn argument_from_text(&mut self, text: &str) -> Ty<'a> {
        let Ok(syntax) = self.frontend.parse_argument(text).map_err(|diagnostic| self.diagnostics.push(diagnostic))
        else {
            return self.types.error();
        };
        let root = self.declarations.root;
        let attempt = |checker: &mut Self| {
            checker.context.sees_private = true;
            checker.generic_argument(syntax)
        };
        let mut modules = (0..self.program.modules.len() as u32).rev().map(ModuleId);
        let found = modules.find_map(|module| self.within_module(root, module, |checker| checker.quietly(attempt)));
        found.unwrap_or_else(|| {
            self.bad_type(
                codes::UNDECLARED,
                Span::NONE,
                format!("an option names `{text}`, which the program does not declare"),
            )
        })
    }
}

fn marked_stage(function: &Decl<'_>) -> Option<Stage> {
    match function.attribute("shader").and_then(|attribute| attribute.arguments.first()).map(|argument| argument.kind) {
        Some(ast::ExprKind::String(name)) => Stage::from_name(name),
        _ if function.attribute("outputtopology").is_some() => function.attribute("numthreads").map(|_| Stage::Mesh),
        _ => function.attribute("numthreads").map(|_| Stage::Compute),
    }
}
