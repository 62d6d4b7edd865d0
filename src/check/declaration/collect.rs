//! Makes declarations from syntax, and files them under their owners. Nothing is resolved here.

use super::blank_syntax;
use crate::check::generic::is_specialization;
use crate::check::{Checker, codes};
use crate::library::BuiltinType;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, ModuleId, Ty, TyKind};
use smallvec::SmallVec;

impl<'a> Checker<'a> {
    pub(in crate::check) fn declare_program(&mut self) {
        let root = self.declarations.root;
        for (position, module) in self.program.modules.iter().enumerate() {
            self.declare_all(module.declarations, root, ModuleId(position as u32), &mut Vec::new());
        }
        self.declarations.last_written_order = self.declarations.next_order;
        self.context.module = root.module;
        self.context.rules = self.declarations.rules(root.module);
    }

    fn declare_all(
        &mut self,
        all: &'a [ast::Decl<'a>],
        owner: &'a Decl<'a>,
        module: ModuleId,
        made: &mut Vec<&'a Decl<'a>>,
    ) {
        for syntax in all {
            self.declare(syntax, owner, module, made);
        }
    }

    /// Declares one thing in `owner`, and adds what it made to `made`.
    pub(in crate::check) fn declare(
        &mut self,
        syntax: &'a ast::Decl<'a>,
        owner: &'a Decl<'a>,
        module: ModuleId,
        made: &mut Vec<&'a Decl<'a>>,
    ) {
        match syntax.kind {
            ast::DeclKind::Link => return,
            ast::DeclKind::Variable(variable) if self.is_subobject(variable) => return,
            ast::DeclKind::Namespace(_) if owner.kind != DeclKind::Namespace => {
                return self.error(
                    codes::INVALID_DECLARATION,
                    syntax.name.span,
                    "a namespace cannot stand inside a type",
                );
            }
            ast::DeclKind::Namespace(members) => {
                let namespace = self.open_namespace(syntax, owner, module);
                return self.declare_all(members, namespace, module, made);
            }
            ast::DeclKind::Using(_) | ast::DeclKind::Assertion(_) => {
                let directive = self.new_decl(DeclKind::Alias, syntax, owner, module);
                return self.declarations.directives.push(directive);
            }
            _ => {}
        }
        if let Some(definition) = inline_definition(syntax) {
            self.declare_inline_type(definition, owner, module, made);
        }
        let decl = self.new_decl(kind_of(syntax), syntax, owner, module);
        if is_specialization(decl) {
            self.declarations.specializations.push(decl);
            if syntax.qualifier.is_none() {
                return;
            }
        }
        self.declarations.has_attribute_types |=
            decl.kind == DeclKind::Struct && decl.name.as_str().ends_with("Attribute");
        self.declarations.has_operators |= decl.name.as_str().starts_with("operator");
        if syntax.qualifier.is_some() {
            return self.declarations.out_of_line.push(decl);
        }
        made.push(decl);
        if owner.kind == DeclKind::Namespace {
            self.declarations.globals.push(decl);
            self.declarations.has_global_operators |= decl.name.as_str().starts_with("operator");
        }
        match decl.kind {
            DeclKind::Extension => self.declarations.extensions.push(decl),
            DeclKind::Buffer => {}
            _ => self.file(owner, decl),
        }
        if !self.is_template(decl) {
            self.declare_members(decl);
        }
    }

    /// Direct3D's pipeline state in the form of a variable, which means nothing to Vulkan.
    fn is_subobject(&self, variable: &ast::Variable<'a>) -> bool {
        const TYPES: [&str; 9] = [
            "GlobalRootSignature",
            "LocalRootSignature",
            "ProceduralPrimitiveHitGroup",
            "RaytracingPipelineConfig",
            "RaytracingPipelineConfig1",
            "RaytracingShaderConfig",
            "StateObjectConfig",
            "SubobjectToExportsAssociation",
            "TriangleHitGroup",
        ];
        let Some(&ast::Expr { kind: ast::ExprKind::Name(ty), .. }) = variable.ty else { return false };
        variable.initializer.is_some() && TYPES.contains(&ty.as_str()) && !self.declarations.by_name.is_declared(ty)
    }

    /// Declares the `struct { … }` that stands as a type, once for all the declarators that share it.
    pub(in crate::check) fn declare_inline_type(
        &mut self,
        syntax: &'a ast::Decl<'a>,
        owner: &'a Decl<'a>,
        module: ModuleId,
        made: &mut Vec<&'a Decl<'a>>,
    ) {
        let key = (owner.index, std::ptr::from_ref(syntax).addr());
        if !self.declarations.inline_types.contains_key(&key) {
            self.declare(syntax, owner, module, made);
            self.declarations.inline_types.extend(made.last().map(|&decl| (key, decl)));
        }
    }

    pub(in crate::check) fn inline_type(&self, syntax: &ast::Decl<'a>) -> Option<&'a Decl<'a>> {
        let address = std::ptr::from_ref(syntax).addr();
        self.context
            .decl
            .ancestors()
            .find_map(|owner| self.declarations.inline_types.get(&(owner.index, address)).copied())
    }

    pub(in crate::check) fn declare_members(&mut self, decl: &'a Decl<'a>) {
        let mut members = Vec::new();
        match decl.syntax.kind {
            ast::DeclKind::Record(record) => {
                self.declare_all(record.members.unwrap_or_default(), decl, decl.module, &mut members)
            }
            ast::DeclKind::Function(function) => {
                members.extend(
                    function
                        .accessors
                        .iter()
                        .map(|accessor| self.new_decl(DeclKind::Function, accessor, decl, decl.module)),
                );
            }
            ast::DeclKind::Enum(enumeration) => {
                members.extend(
                    enumeration.cases.iter().map(|case| self.new_decl(DeclKind::EnumCase, case, decl, decl.module)),
                );
                let outer = decl.parent.filter(|_| self.is_unscoped(decl));
                for (&case, owner) in members
                    .iter()
                    .flat_map(|case| [Some(decl), outer].into_iter().flatten().map(move |owner| (case, owner)))
                {
                    self.file(owner, case);
                }
            }
            ast::DeclKind::Buffer(buffer) => members.extend(self.declare_buffer_contents(decl, buffer)),
            _ => {}
        }
        if !members.is_empty() {
            self.memo_mut(decl).members = Some(self.slice(&members));
        }
    }

    /// A `cbuffer`'s one member is the struct of its fields, which are named from outside it.
    /// All else in it is declared beside it.
    fn declare_buffer_contents(&mut self, decl: &'a Decl<'a>, buffer: &'a ast::Buffer<'a>) -> Option<&'a Decl<'a>> {
        let outer = decl.parent?;
        let record = self.alloc(ast::Record {
            kind: ast::RecordKind::Struct,
            target: None,
            bases: &[],
            members: Some(buffer.members),
        });
        let syntax = self.alloc(blank_syntax(decl.syntax.name, ast::DeclKind::Record(record)));
        let contents = self.new_decl(DeclKind::Struct, syntax, decl, decl.module);
        let mut fields = Vec::new();
        for member in buffer.members {
            let is_field = matches!(member.kind, ast::DeclKind::Variable(_)) && !member.modifiers.has("static");
            if !is_field {
                self.declare(member, outer, decl.module, &mut Vec::new());
                continue;
            }
            if let Some(definition) = inline_definition(member) {
                self.declare_inline_type(definition, outer, decl.module, &mut Vec::new());
            }
            let field = self.new_decl(DeclKind::Variable, member, contents, decl.module);
            self.file(outer, field);
            fields.push(field);
        }
        self.memo_mut(contents).members = Some(self.slice(&fields));
        Some(contents)
    }

    fn open_namespace(&mut self, syntax: &'a ast::Decl<'a>, owner: &'a Decl<'a>, module: ModuleId) -> &'a Decl<'a> {
        if syntax.name.name.as_str().is_empty() {
            return owner;
        }
        let user = self.declarations.named(owner, syntax.name.name);
        let library = self.library_members(owner, syntax.name.name);
        user.iter().chain(library).copied().find(|decl| decl.kind == DeclKind::Namespace).unwrap_or_else(|| {
            let namespace = self.new_decl(DeclKind::Namespace, syntax, owner, module);
            self.file(owner, namespace);
            namespace
        })
    }

    /// Makes `decl` findable by its name in `owner`.
    pub(in crate::check) fn file(&mut self, owner: &Decl<'a>, decl: &'a Decl<'a>) {
        if !decl.name.as_str().is_empty() {
            self.declarations.by_name.file(owner, decl);
        }
    }

    pub(in crate::check) fn new_decl(
        &mut self,
        kind: DeclKind,
        syntax: &'a ast::Decl<'a>,
        parent: &'a Decl<'a>,
        module: ModuleId,
    ) -> &'a Decl<'a> {
        let decl = self.bare_decl(kind, syntax, parent, module);
        if let Some(generics) = syntax.generics {
            self.declare_parameters(decl, generics);
        }
        if kind == DeclKind::Interface {
            let name = ast::Ident { name: self.names.intern("This"), span: decl.span() };
            let this = self.parameter_decl(DeclKind::TypeParameter, name, decl);
            self.memo_mut(decl).inner_identity = self.with_parameters(self.memo(decl).identity, &[this]);
        }
        decl
    }

    /// A declaration with no generic parameters of its own.
    pub(in crate::check) fn bare_decl(
        &mut self,
        kind: DeclKind,
        syntax: &'a ast::Decl<'a>,
        parent: &'a Decl<'a>,
        module: ModuleId,
    ) -> &'a Decl<'a> {
        let mut order = parent.order;
        if parent.kind == DeclKind::Namespace {
            self.declarations.next_order += 1;
            order = self.declarations.next_order;
        }
        let builtin = (module == ModuleId::LIBRARY && kind == DeclKind::Struct)
            .then(|| syntax.modifiers.attribute("__builtin"))
            .flatten();
        let builtin = builtin.and_then(word_argument).and_then(BuiltinType::from_name);
        self.declarations.by_name.note_declared(syntax.name.name, kind);
        let index = self.declarations.memos.len() as u32;
        self.declarations.memos.push((None, None));
        let decl = Decl { kind, name: syntax.name.name, syntax, parent: Some(parent), module, index, order, builtin };
        if let identity @ [_, ..] = self.memo(parent).inner_identity {
            let memo = self.memo_mut(&decl);
            (memo.identity, memo.inner_identity) = (identity, identity);
        }
        self.alloc(decl)
    }

    fn declare_parameters(&mut self, decl: &'a Decl<'a>, generics: &'a ast::Generics<'a>) {
        let parameters: SmallVec<[_; 8]> = generics
            .parameters
            .iter()
            .map(|parameter| {
                let is_type = matches!(parameter.kind, ast::GenericParameterKind::Type(_));
                self.parameter_decl(
                    if is_type { DeclKind::TypeParameter } else { DeclKind::ValueParameter },
                    parameter.name,
                    decl,
                )
            })
            .collect();
        let identity = self.with_parameters(self.memo(decl).identity, &parameters);
        let parameters = self.slice(&parameters);
        let memo = self.memo_mut(decl);
        (memo.parameters, memo.identity, memo.inner_identity) = (parameters, identity, identity);
    }

    /// Gives a declaration one more generic parameter, which has no name.
    pub(super) fn add_parameter(&mut self, decl: &'a Decl<'a>, kind: DeclKind) -> Ty<'a> {
        let name = ast::Ident { name: self.names.intern(""), span: decl.span() };
        let parameter = self.parameter_decl(kind, name, decl);
        let identity = self.with_parameters(self.memo(decl).identity, &[parameter]);
        let memo = self.memo_mut(decl);
        (memo.identity, memo.inner_identity) = (identity, identity);
        identity[identity.len() - 1]
    }

    fn parameter_decl(&mut self, kind: DeclKind, name: ast::Ident<'a>, owner: &'a Decl<'a>) -> &'a Decl<'a> {
        let syntax = self.alloc(blank_syntax(name, ast::DeclKind::AssociatedType(&[])));
        self.bare_decl(kind, syntax, owner, owner.module)
    }

    fn with_parameters(&self, outer: &[Ty<'a>], parameters: &[&'a Decl<'a>]) -> &'a [Ty<'a>] {
        self.arena.alloc_slice_fill_with(outer.len() + parameters.len(), |position| match outer.get(position) {
            Some(&argument) => argument,
            None => self.types.intern(TyKind::Parameter(parameters[position - outer.len()], position as u32)),
        })
    }

    /// A declaration that no source spells out, named for the reader of a disassembly.
    pub(in crate::check) fn synthetic_decl(
        &mut self,
        kind: DeclKind,
        name: &str,
        parent: &'a Decl<'a>,
        span: Span,
    ) -> &'a Decl<'a> {
        let name = ast::Ident { name: self.names.intern(name), span };
        let syntax = self.alloc(blank_syntax(name, ast::DeclKind::Namespace(&[])));
        let decl = self.bare_decl(kind, syntax, parent, self.context.module);
        self.memo_mut(decl).members = Some(&[]);
        decl
    }
}

pub(super) fn kind_of(syntax: &ast::Decl<'_>) -> DeclKind {
    match syntax.kind {
        ast::DeclKind::Variable(_) => DeclKind::Variable,
        ast::DeclKind::Function(function) => match function.kind {
            ast::FunctionKind::Subscript | ast::FunctionKind::Property => DeclKind::Property,
            _ => DeclKind::Function,
        },
        ast::DeclKind::Record(record) => match record.kind {
            ast::RecordKind::Struct | ast::RecordKind::Class => DeclKind::Struct,
            ast::RecordKind::Interface => DeclKind::Interface,
            ast::RecordKind::Extension => DeclKind::Extension,
        },
        ast::DeclKind::Enum(_) => DeclKind::Enum,
        ast::DeclKind::AssociatedType(_) => DeclKind::AssociatedType,
        ast::DeclKind::Buffer(_) => DeclKind::Buffer,
        ast::DeclKind::Namespace(_) | ast::DeclKind::Link => DeclKind::Namespace,
        ast::DeclKind::Alias(_)
        | ast::DeclKind::NamespaceAlias(_)
        | ast::DeclKind::Using(_)
        | ast::DeclKind::Assertion(_) => DeclKind::Alias,
    }
}

/// The `struct { … }` in the type of a variable, an alias or a function's result.
pub(in crate::check) fn inline_definition<'a>(syntax: &ast::Decl<'a>) -> Option<&'a ast::Decl<'a>> {
    let mut ty = match syntax.kind {
        ast::DeclKind::Variable(variable) => variable.ty?,
        ast::DeclKind::Alias(ty) => ty,
        ast::DeclKind::Function(function) => function.result?,
        _ => return None,
    };
    loop {
        match ty.kind {
            ast::ExprKind::Definition(definition) => return Some(definition),
            ast::ExprKind::Index(inner, _) | ast::ExprKind::Pointer(inner) | ast::ExprKind::Modified(_, inner) => {
                ty = inner
            }
            _ => return None,
        }
    }
}

/// The name in `[attribute(Name)]`.
pub(super) fn word_argument<'a>(attribute: &ast::Attribute<'a>) -> Option<&'a str> {
    match attribute.arguments.first()?.kind {
        ast::ExprKind::Name(name) => Some(name.as_str()),
        _ => None,
    }
}
