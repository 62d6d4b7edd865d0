//! Declarations inside functions.

use super::Statements;
use crate::check::context::Meaning;
use crate::check::declaration::{Query, blank_syntax, inline_definition};
use crate::check::tree::{Expr, ExprKind, Stmt, StmtKind, Storage};
use crate::check::walk::Node;
use crate::check::{Checker, codes};
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, Ty, TyKind, UnaryOp};

impl<'a> Checker<'a> {
    pub(super) fn local_declaration(&mut self, syntax: &'a ast::Decl<'a>, out: &mut Statements<'a>) {
        let (owner, module) = (self.context.decl, self.context.module);
        let mut made = Vec::new();
        if let Some(definition) = inline_definition(syntax) {
            self.declare_inline_type(definition, owner, module, &mut made);
            self.introduce(&std::mem::take(&mut made));
        }
        if matches!(syntax.kind, ast::DeclKind::Variable(_)) {
            self.check_local_modifiers(syntax);
        }
        match syntax.kind {
            ast::DeclKind::Variable(variable)
                if syntax.modifiers.has("static") || syntax.modifiers.has("groupshared") =>
            {
                self.static_local(syntax, variable, out)
            }
            ast::DeclKind::Variable(variable) => self.local_variable(syntax, variable, out),
            ast::DeclKind::Assertion(call) => out.push(Self::evaluated(self.value_of(call))),
            ast::DeclKind::Function(function) if function.body.is_none() && !self.rules().forward_references => {
                let mut same_name =
                    owner.ancestors().flat_map(|scope| self.declarations.named(scope, syntax.name.name));
                if let Some(&later) = same_name.next().filter(|decl| decl.order > owner.order) {
                    self.rebind(syntax.name, Meaning::Declaration(later));
                }
            }
            ast::DeclKind::Function(_)
            | ast::DeclKind::Namespace(_)
            | ast::DeclKind::Buffer(_)
            | ast::DeclKind::Link => {
                self.error(codes::INVALID_DECLARATION, syntax.name.span, "this cannot be declared inside a function");
            }
            _ => {
                self.declare(syntax, owner, module, &mut made);
                self.introduce(&made);
            }
        }
    }

    /// Binds local types, and resolves them while the local constants that they may use are in sight.
    fn introduce(&mut self, declarations: &[&'a Decl<'a>]) {
        for &decl in declarations {
            self.bind(decl.syntax.name, Meaning::Declaration(decl));
            self.locals.lent_floor = Some((decl, self.context.floor));
            self.check_declaration(decl);
            self.locals.lent_floor = None;
        }
    }

    /// The type and the initial value of a local.
    fn typed_initializer(
        &mut self,
        syntax: &'a ast::Decl<'a>,
        variable: &'a ast::Variable<'a>,
        written: Option<Ty<'a>>,
    ) -> (Ty<'a>, Option<&'a Expr<'a>>) {
        let value = variable.initializer.map(|initializer| self.initial_value(written, initializer));
        let is_open =
            |ty: &Ty<'a>| matches!(ty.kind(), TyKind::Array(_, None)) || ty.as_pointer().is_some() && value.is_some();
        let ty = match written.filter(|ty| !is_open(ty)).or(value.map(|value| value.ty)) {
            Some(ty) => ty,
            None if written.is_some() => self.bad_type(
                codes::INVALID_TYPE,
                syntax.name.span,
                format!("the local array `{}` needs a length", syntax.name.name),
            ),
            None => self.bad_type(
                codes::INVALID_DECLARATION,
                syntax.name.span,
                format!("`{}` needs a type or an initialiser", syntax.name.name),
            ),
        };
        (ty, value.or_else(|| self.implicit_initial_value(ty, syntax.name.span)))
    }

    fn local_variable(&mut self, syntax: &'a ast::Decl<'a>, variable: &'a ast::Variable<'a>, out: &mut Statements<'a>) {
        let span = syntax.name.span;
        let written = self.written_type(syntax, variable);
        // Its own initialiser can name the variable, where that hides nothing.
        let id = self.new_local(written.unwrap_or(self.types.error()), Some(syntax));
        let outer = self.context.body.declaring.replace((id, false));
        let (ty, value) = self.typed_initializer(syntax, variable, written);
        let names_itself = std::mem::replace(&mut self.context.body.declaring, outer) == Some((id, true));
        self.context.body.locals[id.0 as usize].ty = ty;
        if ty.declaration().is_some() && self.rules().strict_declarations {
            self.check_sized(ty, span);
        }
        if let Some(value) = value.filter(|value| value.ty.is_void()) {
            return out.push(Self::evaluated(value));
        }

        let is_const =
            syntax.modifiers.words.iter().any(|word| matches!(word.name.as_str(), "const" | "let" | "constexpr"));
        out.push(Stmt { kind: StmtKind::Declare(id, value.filter(|_| !names_itself)), span });
        let mut meaning = self.local(id, span);
        if let Some(value) = value.filter(|_| names_itself) {
            out.push(self.assign(meaning, value));
        } else if let Some(value) = value.filter(|_| is_const) {
            self.context.body.constants.push((id, value));
            meaning = if value.as_constant().is_some() { value } else { self.read_only(meaning) };
        }
        self.bind(syntax.name, Meaning::Value(meaning));
    }

    /// A static variable is a global that only this block can name.
    fn static_local(&mut self, syntax: &'a ast::Decl<'a>, variable: &'a ast::Variable<'a>, out: &mut Statements<'a>) {
        let written = self.written_type(syntax, variable);
        let (ty, value) = self.typed_initializer(syntax, variable, written);
        let span = syntax.name.span;
        let is_const = syntax.modifiers.has("const");
        let folded = value.and_then(|value| self.fold(value).or((is_const && self.is_closed(value)).then_some(value)));
        // What must wait until control gets here is set by a statement, so it is no constant.
        let waits = value.filter(|_| folded.is_none());
        let decl = self.static_variable(if waits.is_some() { self.as_plain_static(*syntax) } else { syntax }, ty);
        if let Some(folded) = folded {
            let locals = std::mem::take(&mut self.context.body.locals);
            self.memo_mut(decl).body = Query::Done(Some(self.initializer_function(decl, folded)));
            self.context.body.locals = locals;
        }
        let place = self.global(self.identity(decl), span);
        if let Some(value) = waits {
            let name = ast::Ident { name: self.names.intern(&format!("{}.is_set", syntax.name.name)), span };
            let flag = self.static_variable(self.as_plain_static(blank_syntax(name, syntax.kind)), self.types.bool());
            let is_set = self.global(self.identity(flag), span);
            let first_time = [self.assign(place, value), self.assign(is_set, self.boolean(true, span))];
            out.push(self.when(self.unary_node(UnaryOp::Not, is_set, span), &first_time));
        } else {
            self.file(self.context.decl, decl);
        }
        self.bind(syntax.name, Meaning::Value(if is_const { self.read_only(place) } else { place }));
    }

    /// The variable whose initialiser is being checked, if it has this name.
    pub(in crate::check) fn variable_being_declared(&mut self, ident: ast::Ident<'a>) -> Option<&'a Expr<'a>> {
        let (id, _) = self.context.body.declaring.filter(|_| !self.rules().forward_references)?;
        let local = self.context.body.locals[id.0 as usize];
        (local.syntax?.name.name == ident.name && !local.ty.has_error()).then(|| {
            self.context.body.declaring = Some((id, true));
            self.local(id, ident.span)
        })
    }

    fn as_plain_static(&self, mut syntax: ast::Decl<'a>) -> &'a ast::Decl<'a> {
        let words = self.slice(&[ast::Ident { name: self.names.intern("static"), span: syntax.name.span }]);
        syntax.modifiers = self.alloc(ast::Modifiers { words, ..*syntax.modifiers });
        self.alloc(syntax)
    }

    /// Declares a variable of a known type, without an initialiser.
    fn static_variable(&mut self, syntax: &'a ast::Decl<'a>, ty: Ty<'a>) -> &'a Decl<'a> {
        let decl = self.bare_decl(DeclKind::Variable, syntax, self.context.decl, self.context.module);
        let memo = self.memo_mut(decl);
        (memo.ty, memo.body) = (Query::Done(ty), Query::Done(None));
        decl
    }

    /// Whether a value is the same wherever and whenever it is worked out.
    fn is_closed(&self, value: &'a Expr<'a>) -> bool {
        let mut is_closed = true;
        Node::Expr(value).for_each_expr(&mut |part| {
            is_closed &= match part.kind {
                ExprKind::Local(_) | ExprKind::Block(..) => false,
                ExprKind::Global(variable) => {
                    !matches!(self.storage(variable.decl), Storage::Static | Storage::GroupShared)
                }
                _ => true,
            };
        });
        is_closed
    }
}
