//! Globals, fields and static members: their types, storage and initialisers.

use super::Query;
use crate::check::tree::{Body, Expr, ExprKind, Facts, Function, Pending, Signature, Stmt, StmtKind, Storage};
use crate::check::{Checker, codes};
use crate::options::MatrixOrder;
use crate::source::Span;
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Ty, TyKind};

impl<'a> Checker<'a> {
    pub fn storage(&self, decl: &Decl<'a>) -> Storage {
        let modifiers = decl.modifiers();
        let is_const = modifiers.has("const") || modifiers.has("let") || modifiers.has("constexpr");
        let owner = decl.parent.map_or(DeclKind::Namespace, |parent| parent.kind);
        let specializes = |name| modifiers.attribute(name).is_some();
        if decl.kind == DeclKind::Buffer {
            Storage::Uniform
        } else if !modifiers.attributes.is_empty()
            && ["vk_constant_id", "SpecializationConstant", "vk_specialization_constant", "layout_constant_id"]
                .into_iter()
                .any(specializes)
        {
            Storage::Specialization
        } else if specializes("vk_ext_builtin_input") || is_stage_global(decl) {
            Storage::Static
        } else if modifiers.has("groupshared")
            || modifiers.has("shared") && self.declarations.rules(decl.module).shared_is_groupshared
        {
            Storage::GroupShared
        } else if modifiers.has("static") || decl.syntax.qualifier.is_some() {
            if is_const { Storage::Constant } else { Storage::Static }
        } else if owner != DeclKind::Namespace {
            Storage::Field
        } else if modifiers.has("let")
            || is_const && modifiers.has("extern") && self.declarations.rules(decl.module).link_time_constants
        {
            Storage::Constant
        } else {
            Storage::Uniform
        }
    }

    /// Every variable that the host can set, used or not, in order.
    pub fn shader_parameters(&self) -> Vec<&'a Decl<'a>> {
        let is_parameter = |decl: &&Decl<'a>| {
            matches!(decl.kind, DeclKind::Variable | DeclKind::Buffer)
                && !self.is_template(decl)
                && matches!(self.storage(decl), Storage::Uniform | Storage::Specialization)
        };
        self.declarations.globals.iter().copied().filter(is_parameter).collect()
    }

    /// For each module, its position in a walk of the imports from the root, breadth first.
    pub fn module_ranks(&self) -> Vec<usize> {
        let modules = &self.program.modules;
        let mut ranks = vec![usize::MAX; modules.len()];
        let mut waiting: std::collections::VecDeque<_> = modules.len().checked_sub(1).into_iter().collect();
        for rank in 0.. {
            let Some(module) = waiting.pop_front() else { break };
            if ranks[module] == usize::MAX {
                ranks[module] = rank;
                waiting.extend(modules[module].imports.iter().map(|import| import.module));
            }
        }
        ranks
    }

    /// The global aliases of a type that have attributes.
    pub fn aliases_of(&mut self, ty: Ty<'a>) -> Vec<&'a Decl<'a>> {
        let mut aliases = self.declarations.globals.clone();
        aliases.retain(|decl| {
            decl.kind == DeclKind::Alias && !decl.modifiers().attributes.is_empty() && !self.is_template(decl)
        });
        aliases.retain(|alias| self.target_type(alias) == ty);
        aliases
    }

    /// The global `in` and `out` variables, which are inputs and outputs of every entry point.
    pub fn stage_globals(&self) -> Vec<&'a Decl<'a>> {
        self.declarations.globals.iter().copied().filter(|decl| is_stage_global(decl)).collect()
    }

    pub fn variable_type(&mut self, variable: DeclRef<'a>) -> Ty<'a> {
        let ty = self.declared_type(variable.decl);
        self.substitute(ty, variable.arguments)
    }

    pub(in crate::check) fn declared_type(&mut self, decl: &'a Decl<'a>) -> Ty<'a> {
        self.type_query(decl, |checker| match decl.syntax.kind {
            ast::DeclKind::Buffer(buffer) => checker.buffer_type(decl, buffer),
            ast::DeclKind::Variable(variable) => {
                let written = checker.written_type(decl.syntax, variable);
                let is_open = written.is_none_or(|ty| matches!(ty.kind(), TyKind::Array(_, None)));
                match (written, variable.initializer) {
                    (_, Some(initializer)) if is_open => {
                        let value = checker.initial_value(written, initializer);
                        checker.memo_mut(decl).body = Query::Done(Some(checker.initializer_function(decl, value)));
                        value.ty
                    }
                    (Some(ty), _) => ty,
                    (None, _) => checker.bad_type(
                        codes::INVALID_DECLARATION,
                        decl.span(),
                        format!("`{}` needs a type or an initialiser", decl.name),
                    ),
                }
            }
            _ => checker.types.error(),
        })
    }

    fn buffer_type(&mut self, decl: &'a Decl<'a>, buffer: &ast::Buffer<'a>) -> Ty<'a> {
        let wrapper = self.library_type(if buffer.is_texture_buffer { "TextureBuffer" } else { "ConstantBuffer" });
        let (Some(wrapper), &[contents]) = (wrapper, self.members(decl)) else { return self.types.error() };
        let contents = self.types.intern(TyKind::Struct(DeclRef::plain(contents)));
        self.apply_type_arguments(DeclRef::plain(wrapper), &[contents], decl.span())
    }

    /// The type that a declarator spells, with its array suffixes. Absent where the initialiser decides.
    pub(in crate::check) fn written_type(
        &mut self,
        syntax: &'a ast::Decl<'a>,
        variable: &'a ast::Variable<'a>,
    ) -> Option<Ty<'a>> {
        let written =
            variable.ty.filter(|ty| !matches!(ty.kind, ast::ExprKind::Name(name) if name.as_str() == "auto"))?;
        let element = self.modified_type(written, syntax.modifiers.words);
        if element.is_void() {
            return Some(self.bad_type(
                codes::INVALID_TYPE,
                syntax.name.span,
                "a variable cannot have the type `void`",
            ));
        }
        Some(variable.dimensions.iter().rev().fold(element, |ty, length| self.array_type(ty, length.as_ref())))
    }

    /// What the declaration, its `typedef` or a `#pragma pack_matrix` says about its matrices.
    pub fn matrix_order(&mut self, decl: &'a Decl<'a>) -> Option<MatrixOrder> {
        let written = match decl.syntax.kind {
            ast::DeclKind::Variable(variable) => variable.ty,
            ast::DeclKind::Alias(ty) => Some(ty),
            _ => None,
        };
        let named = |words: &[ast::Ident<'a>]| {
            words.iter().find_map(|word| match word.name.as_str() {
                "row_major" => Some(MatrixOrder::Row),
                "column_major" => Some(MatrixOrder::Column),
                _ => None,
            })
        };
        let mut head = written;
        let mut order = named(decl.modifiers().words);
        while let Some(ty) = head.filter(|_| order.is_none()) {
            head = match ty.kind {
                ast::ExprKind::Index(inner, _) => Some(inner),
                ast::ExprKind::Modified(words, inner) => {
                    order = named(words);
                    Some(inner)
                }
                ast::ExprKind::Generic(_, [_, _, _, layout]) => {
                    let value =
                        self.within(decl, |checker| checker.quietly(|checker| checker.constant_integer(layout)));
                    order = value
                        .flatten()
                        .and_then(|value| [MatrixOrder::Row, MatrixOrder::Column].get(value as usize - 1).copied());
                    None
                }
                ast::ExprKind::Name(name) => {
                    let mut same_name = decl.ancestors().flat_map(|owner| self.declarations.named(owner, name));
                    let alias =
                        same_name.find(|other| other.kind == DeclKind::Alias && other.index < decl.index).copied();
                    order = alias.and_then(|alias| self.matrix_order(alias));
                    None
                }
                _ => None,
            };
        }
        order.or(decl.syntax.matrix_order)
    }

    /// A variable's initialiser, or a field's default, as a function without parameters.
    pub(in crate::check) fn declared_initializer(&mut self, decl: &'a Decl<'a>) -> Option<&'a Function<'a>> {
        let ty = self.declared_type(decl);
        if let Query::Done(known) = self.memo(decl).body {
            return known;
        }
        let definition = self.variable_definition(decl);
        if definition != decl {
            return self.declared_initializer(definition);
        }
        let initializer = initializer_of(decl);
        if initializer.is_none()
            && (!self.declarations.rules(decl.module).constructors || self.storage(decl) != Storage::Static)
        {
            return None;
        }
        let compute = |checker: &mut Self| {
            let value = match initializer {
                Some(initializer) => checker.initial_value(Some(ty), initializer),
                None => checker.implicit_initial_value(ty, decl.span())?,
            };
            Some(checker.initializer_function(decl, value))
        };
        self.query(decl, |it| &mut it.memo_mut(decl).body, compute).unwrap_or_else(|| {
            self.cycle(decl);
            None
        })
    }

    pub(in crate::check) fn initializer_function(
        &mut self,
        decl: &'a Decl<'a>,
        value: &'a Expr<'a>,
    ) -> &'a Function<'a> {
        let is_constant = matches!(self.storage(decl), Storage::Constant | Storage::Specialization);
        let value =
            if is_constant && value.ty.as_scalar().is_some() { self.fold(value).unwrap_or(value) } else { value };
        let signature = self.alloc(Signature {
            parameters: &[],
            result: value.ty,
            has_this: false,
            returns_place: false,
            error: None,
        });
        let body = Body::Statements(self.slice(&[Self::returning(value)]));
        self.alloc(Function {
            reference: self.identity(decl),
            signature,
            locals: self.slice(&self.context.body.locals),
            body,
        })
    }

    /// The expression of a constant's initialiser, in terms of its own generic parameters.
    pub(in crate::check) fn initializer_value(&mut self, decl: &'a Decl<'a>) -> Option<&'a Expr<'a>> {
        match self.declared_initializer(decl)?.body {
            Body::Statements(&[Stmt { kind: StmtKind::Return(value), .. }]) => value,
            _ => None,
        }
    }

    /// A use of a variable that is no local and no field.
    pub(in crate::check) fn global(&mut self, variable: DeclRef<'a>, span: Span) -> &'a Expr<'a> {
        let ty = self.variable_type(variable);
        let storage = self.storage(variable.decl);
        if storage == Storage::Constant && matches!(ty.kind(), TyKind::Scalar(_) | TyKind::Enum(..)) {
            if let Some(value) = self.constant_of(variable) {
                return self.node(ExprKind::Constant(value), ty, span);
            }
            if variable.is_generic() && ty.as_scalar().is_none_or(|scalar| !scalar.is_float()) {
                let value = self.constant_argument(variable);
                return self.pending(Pending::Value(value), ty, span);
            }
        }
        let is_mutable =
            matches!(storage, Storage::Static | Storage::GroupShared) || Self::is_writable_global(variable.decl);
        self.node_with(ExprKind::Global(variable), ty, span, if is_mutable { Facts::MUTABLE } else { Facts::empty() })
    }

    /// Globals that stand for a stage's outputs.
    fn is_writable_global(decl: &Decl<'a>) -> bool {
        let outputs = [
            "vk_ext_storage_class",
            "vk_ext_builtin_output",
            "__vulkanRayPayload",
            "__vulkanCallablePayload",
            "__vulkanHitAttributes",
            "__vulkanHitObjectAttributes",
        ];
        decl.modifiers().has("out") || outputs.into_iter().any(|name| decl.attribute(name).is_some())
    }
}

pub(super) fn initializer_of<'a>(decl: &Decl<'a>) -> Option<&'a ast::Expr<'a>> {
    match decl.syntax.kind {
        ast::DeclKind::Variable(variable) => variable.initializer,
        _ => None,
    }
}

fn is_stage_global(decl: &Decl<'_>) -> bool {
    decl.kind == DeclKind::Variable
        && (decl.modifiers().has("in") || decl.modifiers().has("out"))
        && decl.parent.is_some_and(|owner| owner.kind == DeclKind::Namespace)
}
