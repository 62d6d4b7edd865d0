//! Actions for declarations. Each pushes what it declares, and returns where that starts on the stack.

use super::{AngleItem, Builder, Start, name_expression};
use crate::source::Span;
use crate::syntax::ast::*;

/// `name`, `name<…>` or `A<T>::name`.
#[derive(Clone, Copy)]
pub(in crate::syntax) struct DeclaredName<'a> {
    ident: Ident<'a>,
    qualifier: Option<&'a Expr<'a>>,
    angles: Option<&'a [AngleItem<'a>]>,
}

impl<'a> DeclaredName<'a> {
    pub fn generic(ident: Ident<'a>, angles: Option<&'a [AngleItem<'a>]>) -> Self {
        DeclaredName { ident, qualifier: None, angles }
    }
}

impl<'a> From<Ident<'a>> for DeclaredName<'a> {
    fn from(ident: Ident<'a>) -> Self {
        Self::generic(ident, None)
    }
}

/// A variable without the type that it shares with its neighbours.
#[derive(Clone, Copy)]
pub(in crate::syntax) struct Declarator<'a> {
    name: DeclaredName<'a>,
    dimensions: &'a [Option<Expr<'a>>],
    annotations: &'a [Expr<'a>],
    initializer: Option<Expr<'a>>,
}

impl<'a> Declarator<'a> {
    pub fn new(
        name: DeclaredName<'a>,
        dimensions: Option<&'a [Option<Expr<'a>>]>,
        annotations: Option<&'a [Expr<'a>]>,
        initializer: Option<Expr<'a>>,
    ) -> Self {
        Declarator { name, dimensions: dimensions.unwrap_or(&[]), annotations: annotations.unwrap_or(&[]), initializer }
    }
}

/// What stands between a function's name and its body.
#[derive(Clone, Copy)]
pub(in crate::syntax) struct Signature<'a> {
    pub parameters: &'a [Decl<'a>],
    /// Of the result, as in `int f()[2]`.
    pub dimensions: &'a [Option<Expr<'a>>],
    pub word: Option<Ident<'a>>,
    pub throws: Option<&'a Expr<'a>>,
    pub result: Option<&'a Expr<'a>>,
    pub annotations: &'a [Expr<'a>],
    pub constraints: &'a [Constraint<'a>],
}

impl Signature<'_> {
    pub const NONE: Self = Signature {
        parameters: &[],
        dimensions: &[],
        word: None,
        throws: None,
        result: None,
        annotations: &[],
        constraints: &[],
    };
}

#[derive(Clone, Copy, Default)]
pub(in crate::syntax) struct Implementation<'a> {
    pub body: Option<&'a Stmt<'a>>,
    pub accessors: &'a [Decl<'a>],
}

/// What stands between `struct` or `enum` and the members.
#[derive(Clone, Copy)]
pub(in crate::syntax) struct TypeHead<'a> {
    attributes: &'a [Attribute<'a>],
    name: DeclaredName<'a>,
    bases: &'a [Expr<'a>],
    constraints: &'a [Constraint<'a>],
}

/// The modifiers of a type, and the rest of it.
type SplitType<'a> = (&'a [Ident<'a>], Option<&'a Expr<'a>>);

impl<'a> Builder<'_, 'a> {
    pub fn no_name(&self, at: u32) -> DeclaredName<'a> {
        Ident { name: self.names.intern(""), span: self.span(at, at) }.into()
    }

    pub fn qualified_name(
        &mut self,
        outer: DeclaredName<'a>,
        ident: Ident<'a>,
        angles: Option<&'a [AngleItem<'a>]>,
    ) -> DeclaredName<'a> {
        let mut qualifier = name_expression(outer.ident);
        if let Some(base) = outer.qualifier {
            qualifier.kind = ExprKind::Member(base, Access::Scope, outer.ident);
        }
        if let Some(items) = outer.angles {
            qualifier.kind = ExprKind::Generic(self.alloc(qualifier), self.generic_arguments(items));
        }
        DeclaredName { ident, qualifier: Some(self.alloc(qualifier)), angles }
    }

    pub fn declare(
        &mut self,
        l: u32,
        name: DeclaredName<'a>,
        kind: DeclKind<'a>,
        constraints: &'a [Constraint<'a>],
        r: u32,
    ) -> Start {
        let span = self.enclose(l, r);
        let declaration = self.declaration(l, name, kind, constraints, span);
        self.declarations.push(declaration)
    }

    #[inline(always)]
    fn declaration(
        &mut self,
        at: u32,
        name: DeclaredName<'a>,
        kind: DeclKind<'a>,
        constraints: &'a [Constraint<'a>],
        span: Span,
    ) -> Decl<'a> {
        let earlier = self.matrix_orders.partition_point(|&(first, _)| first <= at as usize);
        let matrix_order = self.matrix_orders[..earlier].last().and_then(|&(_, order)| order);
        let is_generic = name.angles.is_some() || !constraints.is_empty();
        let generics = is_generic.then(|| self.generics(name.angles, constraints));
        Decl {
            kind,
            name: name.ident,
            modifiers: Modifiers::NONE,
            generics,
            qualifier: name.qualifier,
            matrix_order,
            span,
        }
    }

    pub(super) fn modifiers(&self, attributes: &'a [Attribute<'a>], words: &'a [Ident<'a>]) -> &'a Modifiers<'a> {
        if attributes.is_empty() && words.is_empty() {
            Modifiers::NONE
        } else {
            self.alloc(Modifiers { attributes, words })
        }
    }

    fn modifiers_of(&mut self, declaration: Start) -> &mut &'a Modifiers<'a> {
        &mut self.declarations.since(declaration)[0].modifiers
    }

    /// Takes the modifiers out of a type such as `float const`, because a declaration has them.
    fn split_words(&self, ty: Option<Expr<'a>>) -> SplitType<'a> {
        match ty {
            Some(Expr { kind: ExprKind::Modified(words, inner), .. }) => (words, Some(inner)),
            _ => (&[], ty.map(|ty| self.alloc(ty))),
        }
    }

    pub fn variables(&mut self, l: u32, ty: Option<Expr<'a>>, declarators: Start) -> Start {
        let (start, base) = (self.declarations.end(), self.split_words(ty));
        for index in 0..self.declarators.since(declarators).len() {
            let declarator = self.declarators.since(declarators)[index];
            self.push_variable(l, base, &declarator);
        }
        self.declarators.discard(declarators);
        start
    }

    #[inline]
    pub fn variable(&mut self, l: u32, ty: Option<Expr<'a>>, declarator: Declarator<'a>) -> Start {
        self.push_variable(l, self.split_words(ty), &declarator)
    }

    #[inline(never)]
    fn push_variable(&mut self, l: u32, (words, ty): SplitType<'a>, declarator: &Declarator<'a>) -> Start {
        let Declarator { name, dimensions, annotations, .. } = *declarator;
        let initializer = declarator.initializer.map(|value| self.alloc(value));
        let span = ty.map_or(name.ident.span, |ty| ty.span).to(initializer.map_or(name.ident.span, |value| value.span));
        let variable = self.alloc(Variable { ty, dimensions, annotations, initializer });
        let declaration = self.declaration(l, name, DeclKind::Variable(variable), &[], span);
        self.declarations.push(Decl { modifiers: self.modifiers(&[], words), ..declaration })
    }

    /// A bit-field without a name.
    pub fn padding(&mut self, l: u32, ty: Expr<'a>, width: &'a [Expr<'a>]) {
        self.variable(l, Some(ty), Declarator::new(self.no_name(l), None, Some(width), None));
    }

    /// `let` or `var`.
    pub fn binding(&mut self, l: u32, declarator: Declarator<'a>, ty: Option<Expr<'a>>) -> Start {
        let start = self.variable(l, ty, declarator);
        self.add_word(l, start)
    }

    pub fn add_word(&mut self, at: u32, declaration: Start) -> Start {
        let Modifiers { attributes, words } = **self.modifiers_of(declaration);
        let words = self.concatenate(self.alloc_slice(&[self.ident(at)]), words);
        *self.modifiers_of(declaration) = self.modifiers(attributes, words);
        declaration
    }

    /// Slang's `name : Type`, or in HLSL a parameter with a semantic and no name.
    pub fn parameter_with_colon(
        &mut self,
        l: u32,
        after_colon: Expr<'a>,
        annotations: Option<&'a [Expr<'a>]>,
        default: Option<Expr<'a>>,
    ) -> Start {
        let before_colon = self.ident(l);
        if self.rules.types_after_colons {
            return self.variable(
                l,
                Some(after_colon),
                Declarator::new(before_colon.into(), None, annotations, default),
            );
        }
        let declarator = Declarator::new(self.no_name(l), None, Some(self.alloc_slice(&[after_colon])), default);
        self.variable(l, Some(name_expression(before_colon)), declarator)
    }

    pub fn parameters(&mut self, start: Start) -> &'a [Decl<'a>] {
        let is_void = |ty: &Expr<'_>| matches!(ty.kind, ExprKind::Name(name) if name.as_str() == "void");
        match self.declarations.finish(start) {
            [Decl { kind: DeclKind::Variable(only), name, .. }]
                if name.name.as_str().is_empty() && only.ty.is_some_and(is_void) =>
            {
                &[]
            }
            parameters => parameters,
        }
    }

    fn array_type(&self, element: &'a Expr<'a>, dimensions: &'a [Option<Expr<'a>>]) -> &'a Expr<'a> {
        let array_of = |element: &'a Expr<'a>, length: &'a Option<Expr<'a>>| {
            self.alloc(Expr { kind: ExprKind::Index(element, length.as_slice()), span: element.span })
        };
        dimensions.iter().rev().fold(element, array_of)
    }

    pub fn typedefs(
        &mut self,
        l: u32,
        words: Option<&'a [Ident<'a>]>,
        ty: Expr<'a>,
        declarators: Start,
        r: u32,
    ) -> Start {
        let start = self.declarations.end();
        let ty = words.map_or(ty, |words| self.modified(l, words, ty, r));
        for declarator in self.declarators.finish(declarators) {
            if let Some(extra) = declarator.initializer.as_ref().or(declarator.annotations.first()) {
                self.error(extra.span, "a `typedef` takes no value or semantic");
            }
            self.declare(
                l,
                declarator.name,
                DeclKind::Alias(self.array_type(self.alloc(ty), declarator.dimensions)),
                &[],
                r,
            );
        }
        start
    }

    pub fn function(
        &mut self,
        (l, r): (u32, u32),
        kind: FunctionKind,
        name: DeclaredName<'a>,
        leading_type: Option<Expr<'a>>,
        signature: &Signature<'a>,
        Implementation { body, accessors }: Implementation<'a>,
    ) -> Start {
        let Signature { parameters, throws, annotations, .. } = *signature;
        if let (Some(_), Some(second)) = (leading_type, signature.result) {
            self.error(second.span, "this function has a result type already");
        }
        let (words, result) = self.split_words(leading_type);
        let result = result.or(signature.result).map(|result| self.array_type(result, signature.dimensions));
        let function = self.alloc(Function { kind, parameters, result, throws, annotations, body, accessors });
        let start = self.declare(l, name, DeclKind::Function(function), signature.constraints, r);
        let words = self.concatenate(words, self.alloc_slice(signature.word.as_slice()));
        *self.modifiers_of(start) = self.modifiers(&[], words);
        start
    }

    pub fn type_head(
        &mut self,
        l: u32,
        attributes: Option<Start>,
        name: Option<DeclaredName<'a>>,
        bases: &'a [Expr<'a>],
        constraints: &'a [Constraint<'a>],
    ) -> &'a TypeHead<'a> {
        let attributes = attributes.map_or(&[][..], |start| self.attributes.finish(start));
        self.alloc(TypeHead { attributes, name: name.unwrap_or_else(|| self.no_name(l)), bases, constraints })
    }

    /// Drops `public` and its kin, which mean nothing on a base.
    pub fn bases(&mut self, start: Start) -> &'a [Expr<'a>] {
        for base in self.expressions.since(start) {
            if let ExprKind::Modified([word], inner) = base.kind
                && matches!(word.name.as_str(), "public" | "protected" | "private")
            {
                *base = *inner;
            }
        }
        self.expressions.finish(start)
    }

    fn declare_type(&mut self, l: u32, head: &TypeHead<'a>, kind: DeclKind<'a>, r: u32) -> Start {
        let start = self.declare(l, head.name, kind, head.constraints, r);
        *self.modifiers_of(start) = self.modifiers(head.attributes, &[]);
        start
    }

    pub fn record(
        &mut self,
        l: u32,
        head: &TypeHead<'a>,
        target: Option<&'a Expr<'a>>,
        members: Option<&'a [Decl<'a>]>,
        r: u32,
    ) -> Start {
        let kind = match self.spelling(l) {
            "class" => RecordKind::Class,
            "interface" => RecordKind::Interface,
            _ => RecordKind::Struct,
        };
        self.declare_type(l, head, DeclKind::Record(self.alloc(Record { kind, target, bases: head.bases, members })), r)
    }

    pub fn enumeration(&mut self, l: u32, head: &TypeHead<'a>, cases: &'a [Decl<'a>], r: u32) -> Start {
        let is_class = matches!(self.spelling(l + 1), "class" | "struct");
        self.declare_type(l, head, DeclKind::Enum(self.alloc(Enum { is_class, bases: head.bases, cases })), r)
    }

    /// Turns a struct or an enum into the type of the declarators that follow it.
    pub fn definition(&mut self, start: Start) -> Expr<'a> {
        let definition = &self.declarations.finish(start)[0];
        Expr { kind: ExprKind::Definition(definition), span: definition.name.span }
    }

    pub fn expect_semicolon(&mut self, definition: Start, r: u32) -> Start {
        if !self.rules.optional_semicolons && self.spelling(r) != ";" {
            self.error(self.span(r - 1, r), "expected `;` after the definition of a type");
        }
        definition
    }

    pub fn extension(
        &mut self,
        l: u32,
        angles: Option<&'a [AngleItem<'a>]>,
        target: Expr<'a>,
        (bases, constraints): (&'a [Expr<'a>], &'a [Constraint<'a>]),
        members: &'a [Decl<'a>],
        r: u32,
    ) -> Start {
        let record =
            Record { kind: RecordKind::Extension, target: Some(self.alloc(target)), bases, members: Some(members) };
        self.declare(
            l,
            DeclaredName { angles, ..self.no_name(l) },
            DeclKind::Record(self.alloc(record)),
            constraints,
            r,
        )
    }

    /// The members of a namespace without a name go straight into the enclosing scope.
    pub fn namespace(&mut self, l: u32, path: Option<&'a [Ident<'a>]>, mut members: &'a [Decl<'a>], r: u32) -> Start {
        for &name in path.unwrap_or(&[]).iter().rev() {
            let start = self.declare(l, name.into(), DeclKind::Namespace(members), &[], r);
            members = self.declarations.finish(start);
        }
        let start = self.declarations.end();
        self.declarations.items.extend_from_slice(members);
        start
    }

    pub fn buffer(
        &mut self,
        l: u32,
        name: Option<Ident<'a>>,
        annotations: &'a [Expr<'a>],
        members: &'a [Decl<'a>],
        r: u32,
    ) -> Start {
        let buffer = self.alloc(Buffer { is_texture_buffer: self.spelling(l) == "tbuffer", annotations, members });
        self.declare(l, name.map_or_else(|| self.no_name(l), Into::into), DeclKind::Buffer(buffer), &[], r)
    }

    /// Slang's `cbuffer Type { … } name;` is a struct and a `ConstantBuffer` of it.
    pub fn named_buffer(
        &mut self,
        l: u32,
        [contents, name]: [Ident<'a>; 2],
        annotations: &'a [Expr<'a>],
        members: &'a [Decl<'a>],
        r: u32,
    ) -> Start {
        let head = self.type_head(l, None, Some(contents.into()), &[], &[]);
        let start = self.record(l, head, None, Some(members), r);
        let wrapper = self.names.intern(if self.spelling(l) == "tbuffer" { "TextureBuffer" } else { "ConstantBuffer" });
        let wrapper = name_expression(Ident { name: wrapper, span: contents.span });
        let ty = self.instance(l, wrapper, Some(self.alloc_slice(&[name_expression(contents)])), l + 1);
        self.variable(l, Some(ty), Declarator::new(name.into(), None, Some(annotations), None));
        start
    }

    pub fn assertion(&mut self, l: u32, arguments: &'a [Expr<'a>], r: u32) {
        let name = self.ident(l);
        if !matches!(name.name.as_str(), "static_assert" | "_Static_assert") {
            self.error(name.span, format!("expected a type before `{}`", name.name));
        }
        let call = self.call(l, name_expression(name), arguments, r);
        self.declare(l, self.no_name(l), DeclKind::Assertion(self.alloc(call)), &[], r);
    }
}
