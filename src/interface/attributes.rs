//! Reads the arguments of attributes, and the annotations that follow a colon.

use super::codes;
use crate::check::{Checker, ExprKind};
use crate::diagnostics::Diagnostic;
use crate::options::MatrixOrder;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Decl, DeclRef};

/// An argument that must be a constant, non-negative integer. A fault is reported, unless the argument is absent.
pub(crate) fn integer_argument<'a>(
    checker: &mut Checker<'a>,
    scope: impl Into<DeclRef<'a>>,
    attribute: &'a ast::Attribute<'a>,
    position: usize,
) -> Option<u32> {
    let argument = attribute.arguments.get(position)?;
    let constant = checker.evaluate_for(scope.into(), argument)?.as_constant();
    let value = constant.and_then(|constant| u32::try_from(constant.to_int()).ok());
    if value.is_none() {
        let message = "this argument must be a constant integer, and not negative";
        checker.diagnostics.push(Diagnostic::new(codes::ATTRIBUTE, argument.span, message));
    }
    value
}

/// The first argument, which must be a string.
pub(crate) fn string_argument<'a>(
    checker: &mut Checker<'a>,
    scope: &'a Decl<'a>,
    attribute: &'a ast::Attribute<'a>,
) -> Option<&'a str> {
    if let Some(argument) = attribute.arguments.first()
        && let ExprKind::String(text) = checker.evaluate(scope, argument)?.kind
    {
        return Some(text);
    }
    let message = format!("`{}` takes a string", spelling(attribute));
    checker.diagnostics.push(Diagnostic::new(codes::ATTRIBUTE, attribute.name.span, message));
    None
}

/// The first argument of the named attribute, if the declaration has it.
pub(super) fn integer_attribute<'a>(
    checker: &mut Checker<'a>,
    scope: impl Into<DeclRef<'a>>,
    name: &str,
) -> Option<u32> {
    let scope = scope.into();
    let attribute = scope.decl.attribute(name)?;
    if attribute.arguments.is_empty() {
        let message = format!("`{}` takes an integer", spelling(attribute));
        checker.diagnostics.push(Diagnostic::new(codes::ATTRIBUTE, attribute.name.span, message));
    }
    integer_argument(checker, scope, attribute, 0)
}

/// The first of several attributes that mean the same.
pub(super) fn any_attribute<'a>(syntax: &'a ast::Decl<'a>, names: &[&str]) -> Option<&'a ast::Attribute<'a>> {
    names.iter().find_map(|name| syntax.modifiers.attribute(name))
}

pub(super) fn spelling(attribute: &ast::Attribute<'_>) -> String {
    attribute.name.name.as_str().replacen("vk_", "vk::", 1)
}

/// `register(t3, space1)`. Either part may be missing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Register {
    pub place: Option<(char, u32)>,
    pub space: Option<u32>,
    pub span: Span,
}

pub(super) fn registers<'a>(syntax: &'a ast::Decl<'a>) -> impl Iterator<Item = Register> + 'a {
    calls(syntax, "register").map(|(arguments, span)| {
        let mut register = Register { place: None, space: None, span };
        for (word, offset) in arguments.iter().filter_map(indexed_word) {
            let (letters, number) = split_number(word);
            if letters.eq_ignore_ascii_case("space") {
                register.space = number;
            } else if let (&[letter], Some(number)) = (letters.as_bytes(), number) {
                register.place = Some((char::from(letter.to_ascii_lowercase()), number.saturating_add(offset)));
            }
        }
        register
    })
}

/// The offset in bytes that `packoffset(c1.y)` asks for.
pub(super) fn packed_offset(syntax: &ast::Decl<'_>) -> Option<u32> {
    let (arguments, _) = calls(syntax, "packoffset").next()?;
    let (register, component) = match arguments.first()?.kind {
        ast::ExprKind::Member(register, _, component) => (register, component.name.as_str()),
        _ => (&arguments[0], "x"),
    };
    let component = ["xyzw", "rgba"].iter().find_map(|letters| letters.find(component))?;
    split_number(indexed_word(register)?.0).1?.checked_mul(16)?.checked_add(4 * component as u32)
}

/// A semantic as it is written, such as `TEXCOORD3`.
pub(super) fn semantic<'a>(syntax: &'a ast::Decl<'a>) -> Option<(&'a str, Span)> {
    annotations(syntax).iter().rev().find_map(|annotation| match annotation.kind {
        ast::ExprKind::Name(name) => Some((name.as_str(), annotation.span)),
        _ => None,
    })
}

/// Takes the digits off the end of a word.
pub(super) fn split_number(word: &str) -> (&str, Option<u32>) {
    let letters = word.trim_end_matches(|character: char| character.is_ascii_digit());
    (letters, word[letters.len()..].parse().ok())
}

pub(super) fn annotations<'a>(syntax: &ast::Decl<'a>) -> &'a [ast::Expr<'a>] {
    match syntax.kind {
        ast::DeclKind::Variable(variable) => variable.annotations,
        ast::DeclKind::Function(function) => function.annotations,
        ast::DeclKind::Buffer(buffer) => buffer.annotations,
        _ => &[],
    }
}

pub(super) fn calls<'a>(
    syntax: &ast::Decl<'a>,
    name: &'static str,
) -> impl Iterator<Item = (&'a [ast::Expr<'a>], Span)> + use<'a> {
    annotations(syntax).iter().filter_map(move |annotation| match annotation.kind {
        ast::ExprKind::Call(&ast::Expr { kind: ast::ExprKind::Name(callee), .. }, arguments)
            if callee.as_str().eq_ignore_ascii_case(name) =>
        {
            Some((arguments, annotation.span))
        }
        _ => None,
    })
}

/// `t3`, or `t3[2]`.
pub(super) fn indexed_word<'a>(expr: &ast::Expr<'a>) -> Option<(&'a str, u32)> {
    match expr.kind {
        ast::ExprKind::Name(name) => Some((name.as_str(), 0)),
        ast::ExprKind::Index(base, &[ast::Expr { kind: ast::ExprKind::Integer(offset), .. }]) => {
            Some((indexed_word(base)?.0, offset.value.try_into().ok()?))
        }
        _ => None,
    }
}

/// The words before a resource's first generic argument, as in `Texture2D<unorm float4>`.
pub(super) fn element_modifiers<'a>(syntax: &ast::Decl<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let written = if let ast::DeclKind::Variable(variable) = syntax.kind { variable.ty } else { None };
    let words = match written.map(|ty| ty.kind) {
        Some(ast::ExprKind::Generic(_, &[ast::Expr { kind: ast::ExprKind::Modified(words, _), .. }, ..])) => words,
        _ => &[],
    };
    words.iter().map(|word| word.name.as_str())
}

pub(super) fn element_order(syntax: &ast::Decl<'_>) -> Option<MatrixOrder> {
    element_modifiers(syntax).find_map(|word| match word {
        "row_major" => Some(MatrixOrder::Row),
        "column_major" => Some(MatrixOrder::Column),
        _ => None,
    })
}
