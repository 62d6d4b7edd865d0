//! Where attributes may stand, and how many arguments they take. What they mean is read where it is needed.

use crate::check::conversion::has_initializer;
use crate::check::name::nearest;
use crate::check::tree::Storage;
use crate::check::{Checker, codes};
use crate::diagnostics::Diagnostic;
use crate::options::Stage;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, TyKind};

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    struct Targets: u8 {
        const FUNCTION = 1;
        const VARIABLE = 1 << 1;
        const STRUCT = 1 << 2;
        const ENUM = 1 << 3;
        const INTERFACE = 1 << 4;
        const LOOP = 1 << 5;
        const IF = 1 << 6;
        const SWITCH = 1 << 7;
    }
}

/// A name, what it may stand before, and its least and most arguments.
const KNOWN: &[(&str, Targets, usize, usize)] = &[
    ("unroll", Targets::LOOP, 0, 1),
    ("ForceUnroll", Targets::LOOP, 0, 1),
    ("loop", Targets::LOOP, 0, 0),
    ("fastopt", Targets::LOOP, 0, 0),
    ("allow_uav_condition", Targets::LOOP, 0, 0),
    ("MaxIters", Targets::LOOP, 1, 1),
    ("branch", Targets::IF.union(Targets::SWITCH), 0, 0),
    ("flatten", Targets::IF.union(Targets::SWITCH), 0, 0),
    ("forcecase", Targets::SWITCH, 0, 0),
    ("call", Targets::SWITCH, 0, 0),
    ("shader", Targets::FUNCTION, 1, 1),
    ("numthreads", Targets::FUNCTION, 1, 3),
    ("domain", Targets::FUNCTION, 1, 1),
    ("partitioning", Targets::FUNCTION, 1, 1),
    ("outputtopology", Targets::FUNCTION, 1, 1),
    ("outputcontrolpoints", Targets::FUNCTION, 1, 1),
    ("patchconstantfunc", Targets::FUNCTION, 1, 1),
    ("maxtessfactor", Targets::FUNCTION, 1, 1),
    ("maxvertexcount", Targets::FUNCTION, 1, 1),
    ("instance", Targets::FUNCTION, 1, 1),
    ("earlydepthstencil", Targets::FUNCTION, 0, 0),
    ("WaveSize", Targets::FUNCTION, 1, 3),
    ("noinline", Targets::FUNCTION, 0, 0),
    ("ForceInline", Targets::FUNCTION, 0, 0),
    ("mutating", Targets::FUNCTION, 0, 0),
    ("nonmutating", Targets::FUNCTION, 0, 0),
    ("NoDiscard", Targets::FUNCTION, 0, 1),
    ("Flags", Targets::ENUM, 0, 0),
    ("UnscopedEnum", Targets::ENUM, 0, 0),
    ("anyValueSize", Targets::INTERFACE, 1, 1),
    ("raypayload", Targets::STRUCT, 0, 0),
    ("vk_binding", Targets::VARIABLE, 1, 2),
    ("vk_counter_binding", Targets::VARIABLE, 1, 1),
    ("vk_constant_id", Targets::VARIABLE, 1, 1),
    ("SpecializationConstant", Targets::VARIABLE, 0, 0),
    ("vk_push_constant", Targets::VARIABLE, 0, 0),
    ("vk_input_attachment_index", Targets::VARIABLE, 1, 1),
    ("vk_offset", Targets::VARIABLE, 1, 1),
    ("vk_location", Targets::VARIABLE.union(Targets::FUNCTION), 1, 1),
    ("vk_index", Targets::VARIABLE.union(Targets::FUNCTION), 1, 1),
    ("vk_builtin", Targets::VARIABLE.union(Targets::FUNCTION), 1, 1),
];

/// The most that `[RemovedSince]` can name.
const LAST_VERSION: i64 = 9999;

impl<'a> Checker<'a> {
    pub(super) fn check_attributes(&mut self, decl: &'a Decl<'a>) {
        let target = match decl.kind {
            DeclKind::Function | DeclKind::Property => Targets::FUNCTION,
            DeclKind::Variable | DeclKind::Buffer => Targets::VARIABLE,
            DeclKind::Struct => Targets::STRUCT,
            DeclKind::Enum => Targets::ENUM,
            DeclKind::Interface => Targets::INTERFACE,
            _ => Targets::empty(),
        };
        for (position, attribute) in decl.modifiers().attributes.iter().enumerate() {
            self.within(decl, |checker| {
                if !checker.check_user_attribute(attribute, target)
                    && checker.check_form(attribute, target)
                    && let Some(fault) = checker.attribute_fault(decl, position)
                {
                    checker.error(codes::ATTRIBUTE, attribute.name.span, fault);
                }
            });
        }
    }

    pub(in crate::check) fn check_statement_attributes(
        &mut self,
        attributes: &[ast::Attribute<'a>],
        mut statement: &ast::Stmt<'a>,
    ) {
        use ast::StmtKind::*;
        while let Attributed(_, inner) | Labelled(_, inner) = statement.kind {
            statement = inner;
        }
        let target = match statement.kind {
            While(..) | DoWhile(..) | For(_) => Targets::LOOP,
            If(..) => Targets::IF,
            Switch(..) => Targets::SWITCH,
            _ => Targets::empty(),
        };
        attributes.iter().for_each(|attribute| _ = self.check_form(attribute, target));
    }

    pub(super) fn check_local_attributes(&mut self, attributes: &[ast::Attribute<'a>]) {
        attributes.iter().for_each(|attribute| _ = self.check_form(attribute, Targets::VARIABLE));
    }

    /// Tells whether the attribute has its place and its number of arguments.
    fn check_form(&mut self, attribute: &ast::Attribute<'a>, target: Targets) -> bool {
        let ast::Ident { name, span } = attribute.name;
        let shown = || name.as_str().replacen("vk_", "vk::", 1);
        let Some(&(_, targets, least, most)) = KNOWN.iter().find(|known| known.0.eq_ignore_ascii_case(name.as_str()))
        else {
            // Both languages let tools invent attributes, so only one that is almost known is suspect.
            let fitting = KNOWN.iter().filter(|known| known.1.intersects(target)).map(|known| known.0);
            if let Some(meant) = nearest(name.as_str(), 1, fitting) {
                let diagnostic =
                    Diagnostic::new(codes::IGNORED_ATTRIBUTE, span, format!("`[{}]` is not known", shown()));
                self.report(diagnostic.note(format!("did you mean `{}`?", meant.replacen("vk_", "vk::", 1))));
            }
            return true;
        };
        if !targets.intersects(target) {
            let is_error = self.rules().strict_declarations || name.as_str().starts_with("vk_");
            let code = if is_error { codes::ATTRIBUTE } else { codes::IGNORED_ATTRIBUTE };
            self.error(code, span, format!("`[{}]` means nothing here", shown()));
            return false;
        }
        let fits = (least..=most).contains(&attribute.arguments.len());
        if !fits {
            let count = if least == most { least.to_string() } else { format!("{least} to {most}") };
            let plural = if least == 1 && most == 1 { "" } else { "s" };
            self.error(codes::ATTRIBUTE, span, format!("`[{}]` takes {count} argument{plural}", shown()));
        }
        fits
    }

    fn attribute_fault(&mut self, decl: &'a Decl<'a>, position: usize) -> Option<String> {
        let (earlier, [attribute, ..]) = decl.modifiers().attributes.split_at(position) else { return None };
        let is_repeated = earlier.iter().any(|other| other.name.name == attribute.name.name);
        let first = attribute.arguments.first();
        let is_outside = |checker: &mut Self, range: std::ops::RangeInclusive<i64>| {
            first.and_then(|first| checker.constant_integer(first)).is_some_and(|value| !range.contains(&value))
        };
        Some(match attribute.name.name.as_str() {
            "numthreads" if is_repeated && self.rules().strict_declarations => "`numthreads` is given twice".to_owned(),
            "anyValueSize" if is_outside(self, 0..=i16::MAX.into()) => {
                format!("`anyValueSize` takes a number of bytes up to {}", i16::MAX)
            }
            "RemovedSince" if is_outside(self, -1..=LAST_VERSION) => {
                format!("`RemovedSince` takes a version up to {LAST_VERSION}")
            }
            "UnscopedEnum" if matches!(decl.syntax.kind, ast::DeclKind::Enum(ast::Enum { is_class: true, .. })) => {
                "an `enum class` cannot be unscoped".to_owned()
            }
            "shader" if !matches!(first?.kind, ast::ExprKind::String(name) if name == "node" || Stage::from_name(name).is_some()) => {
                "`shader` takes the name of a stage, in quotes".to_owned()
            }
            "require" => Self::contradiction(attribute)?,
            _ if position == 0
                && self.storage(decl) == Storage::Specialization
                && decl.kind == DeclKind::Variable
                && !matches!(self.declared_type(decl).kind(), TyKind::Scalar(_) | TyKind::Enum(..) | TyKind::Error) =>
            {
                "a specialization constant must be a scalar or an enum".to_owned()
            }
            "push_constant" | "vk_push_constant" if self.storage(decl) == Storage::Specialization => {
                "a push constant cannot be a specialization constant too".to_owned()
            }
            _ => return None,
        })
    }

    /// `[Foo(a, b)]` gives the fields of a struct `FooAttribute`. Tells whether there is such a struct.
    fn check_user_attribute(&mut self, attribute: &'a ast::Attribute<'a>, target: Targets) -> bool {
        let ast::Ident { name, span } = attribute.name;
        let Some((definition, usage)) = self.attribute_definition(name.as_str()) else { return false };
        let fields = self.declared_fields(definition);
        let intended = match usage.arguments.first().map(|argument| argument.kind) {
            Some(ast::ExprKind::Member(_, _, case)) => match case.name.as_str() {
                "Struct" => Targets::STRUCT,
                "Function" => Targets::FUNCTION,
                _ => Targets::VARIABLE,
            },
            _ => Targets::all(),
        };
        let is_optional = |decl: &Decl<'a>| has_initializer(decl.syntax);
        let rest = fields.get(attribute.arguments.len()..);
        if rest.is_none_or(|rest| !rest.iter().filter_map(|field| field.decl).all(is_optional)) {
            self.error(
                codes::ATTRIBUTE,
                span,
                format!("`[{name}]` takes one argument for each field of `{}`", definition.name),
            );
        } else if !intended.intersects(target) && !target.is_empty() {
            self.error(codes::ATTRIBUTE, span, format!("`[{name}]` is not meant for this kind of declaration"));
        }
        for (argument, field) in attribute.arguments.iter().zip(fields) {
            let value = self.value_of(argument);
            self.coerce(value, field.ty);
        }
        true
    }

    fn attribute_definition(&self, name: &str) -> Option<(&'a Decl<'a>, &'a ast::Attribute<'a>)> {
        let name = self.declarations.has_attribute_types.then(|| self.names.intern(&format!("{name}Attribute")))?;
        let named = self.declarations.named(self.declarations.root, name);
        named.iter().find_map(|&decl| Some((decl, decl.attribute("__AttributeUsage")?)))
    }

    /// Whether the program has a struct that defines this attribute.
    pub fn is_user_attribute(&self, name: &str) -> bool {
        let defines = |decl: &&Decl<'a>| decl.name.as_str().strip_suffix("Attribute") == Some(name);
        self.declarations.globals.iter().any(defines)
    }
}
