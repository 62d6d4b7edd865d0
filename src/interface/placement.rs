//! Checks that attributes, registers and other annotations suit the declarations that carry them, whether or not an
//! entry point uses those.

use super::attributes::{
    annotations, any_attribute, calls, indexed_word, integer_argument, packed_offset, registers, spelling, split_number,
};
use super::binding::resource_class;
use super::layout::has_open_end;
use super::parameters::PUSH_CONSTANT;
use super::{codes, texture_shape};
use crate::check::{Checker, Direction, Storage};
use crate::diagnostics::{Code, Diagnostic};
use crate::library::BuiltinType;
use crate::options::RegisterClass;
use crate::options::dialect::InterfaceRules;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, Ty, TyKind};

bitflags::bitflags! {
    /// The kinds of declaration that an attribute may stand on.
    #[derive(Clone, Copy)]
    struct Sites: u8 {
        const GLOBAL = 1;
        const BUFFER = 2;
        const FIELD = 4;
        const FUNCTION = 8;
        const PARAMETER = 16;
        const TYPE = 32;
    }
}

/// Attributes, where they may stand in DXC's strict reading and in slangc's, and the words for that.
type Row = (&'static [&'static str], Sites, Sites, &'static str);

const RESOURCE: Sites = Sites::GLOBAL.union(Sites::BUFFER);
const VARYING: Sites = Sites::FIELD.union(Sites::FUNCTION).union(Sites::PARAMETER);
const VARIABLE: Sites = RESOURCE.union(Sites::FIELD).union(Sites::PARAMETER);

const INLINE_BUILT_IN: [&str; 2] = ["vk_ext_builtin_input", "vk_ext_builtin_output"];

const ROWS: [Row; 6] = [
    (&["vk_binding", "vk_counter_binding"], RESOURCE, VARIABLE, "a global resource"),
    (&["vk_push_constant", "vk_shader_record_ext", "vk_shader_record_nv"], RESOURCE, VARIABLE, "a global variable"),
    (&["vk_constant_id", "vk_input_attachment_index"], Sites::GLOBAL, VARIABLE, "a global variable"),
    (
        &["vk_location", "vk_builtin", "vk_index"],
        VARYING,
        VARYING.union(Sites::GLOBAL),
        "an input or an output of a stage",
    ),
    (&["vk_offset"], Sites::FIELD.union(Sites::GLOBAL), Sites::FIELD.union(Sites::GLOBAL), "a member of a struct"),
    (&INLINE_BUILT_IN, Sites::GLOBAL, Sites::GLOBAL, "a global variable"),
];

/// The stages that may read and write the fields of a ray's payload.
const PAYLOAD_STAGES: [&str; 4] = ["caller", "anyhit", "closesthit", "miss"];

/// Checks the global at this position. It finds only errors.
pub(crate) fn check_placement(checker: &mut Checker<'_>, position: usize, rules: InterfaceRules) {
    let Some(decl) = checker.unverified_global(position).filter(|decl| !checker.is_template(decl)) else { return };
    let mut survey = Survey { checker, rules };
    survey.declaration(decl.syntax, Sites::GLOBAL);
    match decl.kind {
        DeclKind::Variable | DeclKind::Buffer => survey.global(decl),
        DeclKind::Function if rules.checks_annotations => survey.streams(decl),
        _ => {}
    }
}

/// Checks the built-ins that inline SPIR-V declares, each against those before it. It finds only errors.
pub(crate) fn check_inline_built_ins(checker: &mut Checker<'_>, rules: InterfaceRules) {
    let (mut survey, mut earlier) = (Survey { checker, rules }, Vec::new());
    for position in survey.checker.globals() {
        if let Some(decl) = survey.checker.unverified_global(position)
            && matches!(decl.kind, DeclKind::Variable | DeclKind::Buffer)
            && !survey.checker.is_template(decl)
        {
            survey.inline_built_in(decl, &mut earlier);
        }
    }
}

struct Survey<'s, 'a> {
    checker: &'s mut Checker<'a>,
    rules: InterfaceRules,
}

impl<'a> Survey<'_, 'a> {
    fn report(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.checker.diagnostics.push(Diagnostic::new(code, span, message));
    }

    /// `variable_site` is what the declaration counts as if it is a variable.
    fn declaration(&mut self, syntax: &'a ast::Decl<'a>, variable_site: Sites) {
        let (site, inner, inner_site) = match syntax.kind {
            ast::DeclKind::Variable(_) => (variable_site, &[][..], variable_site),
            ast::DeclKind::Function(function) => (Sites::FUNCTION, function.parameters, Sites::PARAMETER),
            // A resource in a `cbuffer` is a global like any other.
            ast::DeclKind::Buffer(buffer) => (Sites::BUFFER, buffer.members, Sites::GLOBAL | Sites::FIELD),
            ast::DeclKind::Record(record) => (Sites::TYPE, record.members.unwrap_or_default(), Sites::FIELD),
            _ => return,
        };
        syntax.modifiers.attributes.iter().for_each(|attribute| self.attribute(attribute, site));
        if !annotations(syntax).is_empty() {
            self.annotations(syntax, site);
        }
        if syntax.modifiers.attribute("raypayload").is_some() {
            self.payload_fields(inner);
        }
        inner.iter().for_each(|member| self.declaration(member, inner_site));
    }

    fn attribute(&mut self, attribute: &ast::Attribute<'a>, site: Sites) {
        let row = ROWS.iter().find(|row| row.0.contains(&attribute.name.name.as_str()));
        if let Some(&(_, strict, lenient, place)) = row
            && !site.intersects(if self.rules.checks_annotations { strict } else { lenient })
        {
            self.report(codes::ATTRIBUTE, attribute.name.span, format!("`{}` belongs on {place}", spelling(attribute)));
        }
    }

    fn annotations(&mut self, syntax: &'a ast::Decl<'a>, site: Sites) {
        for (arguments, span) in calls(syntax, "register") {
            let is_numbered = |argument| indexed_word(argument).is_some_and(|(word, _)| split_number(word).1.is_some());
            if !arguments.last().is_some_and(is_numbered) {
                self.report(codes::BINDING, span, "a register is a letter and a number, as in `register(t3, space1)`");
            }
        }
        if let Some((_, span)) = calls(syntax, "packoffset").next() {
            if packed_offset(syntax).is_none() {
                self.report(codes::LAYOUT, span, "`packoffset` takes a register, as in `packoffset(c2.y)`");
            } else if !site.contains(Sites::GLOBAL | Sites::FIELD) && self.rules.checks_annotations {
                self.report(codes::LAYOUT, span, "only a member of a `cbuffer` can have a `packoffset`");
            }
        }
        for stage in calls(syntax, "read").chain(calls(syntax, "write")).flat_map(|(stages, _)| stages) {
            if !indexed_word(stage).is_some_and(|(word, _)| PAYLOAD_STAGES.contains(&word)) {
                let message = "a payload is accessed by `caller`, `anyhit`, `closesthit` or `miss`";
                self.report(codes::SEMANTIC, stage.span, message);
            }
        }
    }

    fn payload_fields(&mut self, members: &'a [ast::Decl<'a>]) {
        for member in members {
            // A struct's own fields may have the qualifiers.
            let is_scalar =
                |ty: &ast::Type<'a>| indexed_word(ty).is_some_and(|(word, _)| word.starts_with(char::is_lowercase));
            if matches!(member.kind, ast::DeclKind::Variable(variable) if variable.ty.is_some_and(is_scalar))
                && !member.modifiers.has("static")
                && calls(member, "read").chain(calls(member, "write")).next().is_none()
            {
                let message =
                    format!("`{}` is in a `[raypayload]`, so it needs `read(…)` and `write(…)`", member.name.name);
                self.report(codes::SEMANTIC, member.name.span, message);
            }
        }
    }

    fn global(&mut self, decl: &'a Decl<'a>) {
        let ty = self.checker.variable_type(decl.into());
        if ty.has_error() {
            return;
        }
        if self.checker.storage(decl) != Storage::Uniform {
            if self.rules.checks_annotations && texture_shape(ty).is_some_and(|(_, shape)| shape.is_subpass()) {
                self.report(codes::PARAMETER, decl.span(), "a subpass input cannot be `static`");
            }
            return;
        }
        if self.rules.checks_annotations {
            self.register_class(decl, ty);
        }
        if let Some(attribute) =
            decl.attribute("vk_location").filter(|_| decl.kind == DeclKind::Variable && ty.builtin().is_some())
        {
            self.report(codes::ATTRIBUTE, attribute.name.span, "a resource has a `vk::binding`, not a location");
        }
        if let Some(attribute) = any_attribute(decl.syntax, &PUSH_CONSTANT).filter(|_| self.rules.checks_annotations)
            && (!matches!(ty.kind(), TyKind::Struct(_))
                || matches!(ty.builtin(), Some((BuiltinType::BufferPointer, _))))
        {
            self.report(codes::ATTRIBUTE, attribute.name.span, format!("push constants are a struct, not `{ty}`"));
        }
        if let Some((BuiltinType::ConstantBuffer | BuiltinType::ParameterBlock, &[contents, ..])) = ty.builtin() {
            self.fixed_size(decl, contents);
        }
    }

    fn register_class(&mut self, decl: &'a Decl<'a>, ty: Ty<'a>) {
        let is_resource = ty.without_arrays().builtin().is_some_and(|(builtin, _)| builtin.is_resource());
        let Some(expected) = resource_class(ty.without_arrays()).filter(|_| is_resource) else { return };
        // Direct3D 9 kept textures and samplers in the same registers.
        let (letter, allowed) = match expected {
            RegisterClass::B => ('b', "b"),
            RegisterClass::S => ('s', "st"),
            RegisterClass::T => ('t', "stcb"),
            RegisterClass::U => ('u', "u"),
        };
        let is_wrong = |place: Option<(char, u32)>| place.is_some_and(|(given, _)| !allowed.contains(given));
        if let Some(register) =
            registers(decl.syntax).next().filter(|_| registers(decl.syntax).all(|it| is_wrong(it.place)))
        {
            self.report(codes::BINDING, register.span, format!("`{}` needs a `{letter}` register", decl.name));
        }
    }

    fn fixed_size(&mut self, buffer: &'a Decl<'a>, contents: Ty<'a>) {
        let fields = if matches!(contents.kind(), TyKind::Struct(_)) { self.checker.fields(contents) } else { &[] };
        for field in fields {
            if matches!(field.ty.kind(), TyKind::Array(_, None)) && has_open_end(self.checker, field.ty) {
                let message =
                    format!("`{}` has no length, so it cannot be in the constant buffer `{}`", field.name, buffer.name);
                self.report(codes::LAYOUT, field.decl.unwrap_or(buffer).span(), message);
            }
        }
    }

    /// `earlier` has each built-in so far, and whether it is an input.
    fn inline_built_in(&mut self, decl: &'a Decl<'a>, earlier: &mut Vec<(u32, bool)>) {
        let (input, output) = (decl.attribute("vk_ext_builtin_input"), decl.attribute("vk_ext_builtin_output"));
        let Some(attribute) = output.or(input) else { return };
        let Some(number) = integer_argument(self.checker, decl, attribute, 0) else { return };
        let (span, fault) = match () {
            () if input.is_some() && output.is_some() => {
                (attribute.name.span, "a built-in is an input or an output, not both")
            }
            () if !decl.modifiers().has("static") => (decl.span(), "a built-in variable must be `static`"),
            () if input.is_some() && !decl.modifiers().has("const") => {
                (decl.span(), "a built-in input must be `const`")
            }
            () if earlier.contains(&(number, input.is_none())) => {
                (attribute.name.span, "this built-in is declared both as an input and as an output")
            }
            () => return earlier.push((number, input.is_some())),
        };
        self.report(codes::ATTRIBUTE, span, fault);
    }

    /// Any function's output stream, and not only an entry point's, is `inout`.
    fn streams(&mut self, function: &'a Decl<'a>) {
        if function.syntax.generics.is_some() {
            return;
        }
        for parameter in self.checker.signature(function.into()).parameters {
            if let (Some((builtin, _)), Some(syntax)) = (parameter.ty.builtin(), parameter.syntax)
                && builtin.is_stream()
                && parameter.direction != Direction::InOut
            {
                self.report(codes::ENTRY_SIGNATURE, syntax.name.span, "an output stream must be `inout`");
            }
        }
    }
}
