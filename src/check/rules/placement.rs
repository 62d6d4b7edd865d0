//! Which declarations and initialisers may stand where.

use crate::check::conversion::has_initializer;
use crate::check::declaration::has_body;
use crate::check::tree::{ExprKind, Storage};
use crate::check::{Checker, codes};
use crate::syntax::ast;
use crate::types::{Decl, DeclKind};

impl<'a> Checker<'a> {
    pub(super) fn check_placement(&mut self, decl: &'a Decl<'a>) {
        let fault = self.misplacement(decl).or_else(|| self.initializer_fault(decl));
        if let Some(fault) = fault {
            self.error(codes::INVALID_DECLARATION, decl.place(), fault);
        }
    }

    fn misplacement(&mut self, decl: &'a Decl<'a>) -> Option<&'static str> {
        let owner = decl.parent?.kind;
        let is_static = decl.modifiers().has("static");
        let is_strict = self.declarations.rules(decl.module).strict_declarations;
        let in_type = matches!(owner, DeclKind::Struct | DeclKind::Interface | DeclKind::Extension | DeclKind::Enum);
        Some(match (decl.kind, decl.syntax.kind) {
            (DeclKind::AssociatedType, _) if owner != DeclKind::Interface => {
                "an associated type belongs in an interface"
            }
            (DeclKind::Interface | DeclKind::Extension, _) if in_type => {
                "an interface or an extension cannot stand inside a type"
            }
            (DeclKind::Struct | DeclKind::Enum, _) if owner == DeclKind::Interface => {
                "an interface cannot hold a type; use `associatedtype`"
            }
            (DeclKind::Variable, _) if owner == DeclKind::Extension && !is_static => {
                "an extension cannot add a field; use a `property`"
            }
            (DeclKind::Variable, _) if owner == DeclKind::Interface && self.storage(decl) != Storage::Constant => {
                "an interface cannot require a variable; use a `property` or `static const`"
            }
            (DeclKind::Variable, _) if owner == DeclKind::Interface && has_initializer(decl.syntax) => {
                "a constant that an interface requires cannot have a value there"
            }
            (DeclKind::Extension, _) if self.target_type(decl).is_dynamic() => {
                "an interface cannot be extended; write `extension<T : I> T`"
            }
            (DeclKind::Variable, _)
                if owner == DeclKind::Interface
                    && self.declared_type(decl).as_numeric().is_some_and(|(scalar, _)| scalar.is_float()) =>
            {
                "a constant that an interface requires must be an integer, a `bool` or an enum"
            }
            (_, ast::DeclKind::Enum(enumeration)) if enumeration.is_class && decl.name.as_str().is_empty() => {
                "an `enum class` needs a name"
            }
            (_, ast::DeclKind::Function(function)) => match function.kind {
                ast::FunctionKind::Constructor | ast::FunctionKind::Subscript if !in_type => {
                    "a constructor or a subscript belongs in a type"
                }
                ast::FunctionKind::Constructor if owner == DeclKind::Interface && has_body(decl) => {
                    "a constructor that an interface requires cannot have a body"
                }
                ast::FunctionKind::Subscript if function.result.is_none() => "a subscript needs `-> Type`",
                ast::FunctionKind::Accessor if function.parameters.len() > usize::from(decl.name.as_str() == "set") => {
                    "only `set` takes a parameter, and only one"
                }
                ast::FunctionKind::Plain
                    if is_strict
                        && decl.attribute("NoDiscard").is_some()
                        && self.declared_signature(decl).result.is_void() =>
                {
                    "`[NoDiscard]` needs a result"
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    pub(super) fn version_of(&self, decl: &Decl<'a>) -> u16 {
        let module =
            self.program.modules.get(decl.module.0 as usize).filter(|_| self.declarations.rules(decl.module).generics);
        module.map_or(0, |module| module.version)
    }

    fn initializer_fault(&mut self, decl: &'a Decl<'a>) -> Option<&'static str> {
        if decl.kind != DeclKind::Variable {
            return None;
        }
        let is_strict = self.declarations.rules(decl.module).strict_declarations;
        let (modifiers, has_value) = (decl.modifiers(), has_initializer(decl.syntax));
        let is_global = decl.parent?.kind == DeclKind::Namespace;
        Some(match self.storage(decl) {
            Storage::Specialization if !is_strict && !has_value => "a specialization constant needs a default value",
            Storage::Specialization if modifiers.has("static") => {
                "a specialization constant cannot be `static`: the host sets it"
            }
            _ if !is_strict => return None,
            Storage::GroupShared if has_value => "a `groupshared` variable cannot have an initialiser",
            Storage::Uniform
                if has_value
                    && (modifiers.has("const") || modifiers.has("constexpr"))
                    && !modifiers.has("uniform")
                    && !modifiers.has("extern") =>
            {
                "a global `const` is a shader parameter, so it cannot have a value; declare it `static const`"
            }
            Storage::Constant if is_global && !has_value && !modifiers.has("extern") => "a constant needs a value",
            Storage::Constant
                if is_global && self.declared_type(decl).as_numeric().is_some() && self.reads_parameters(decl, 8) =>
            {
                "a `static const` cannot depend on a shader parameter; drop the `const`"
            }
            _ => return None,
        })
    }

    fn reads_parameters(&mut self, decl: &'a Decl<'a>, depth: u32) -> bool {
        let (mut reads, mut callees) = (false, Vec::new());
        self.declared_body(decl).inspect(|function| {
            function.for_each_expr(&mut |part| match part.kind {
                ExprKind::Global(variable) => reads |= self.storage(variable.decl) == Storage::Uniform,
                ExprKind::Call(&callee, _)
                    if !callee.decl.is_library() && depth > 0 && !callees.contains(&callee.decl) =>
                {
                    callees.push(callee.decl)
                }
                _ => {}
            });
        });
        reads || callees.into_iter().any(|callee| self.reads_parameters(callee, depth - 1))
    }
}
