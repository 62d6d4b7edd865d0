//! Which declarations and modifiers may stand where.

use crate::check::conversion::has_initializer;
use crate::check::declaration::has_body;
use crate::check::tree::{ExprKind, Storage};
use crate::check::{Checker, codes};
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, TyKind};

impl<'a> Checker<'a> {
    pub(super) fn check_placement(&mut self, decl: &'a Decl<'a>) {
        let fault =
            self.misplacement(decl).or_else(|| self.modifier_fault(decl)).or_else(|| self.initializer_fault(decl));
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
            (DeclKind::Struct, _)
                if self.version_of(decl) >= 2026 && self.bases(decl).iter().any(|base| !base.is_dynamic()) =>
            {
                "a struct cannot inherit from a struct in this version of Slang"
            }
            (_, ast::DeclKind::Enum(enumeration)) if enumeration.is_class && decl.name.as_str().is_empty() => {
                "an `enum class` needs a name"
            }
            (_, ast::DeclKind::Enum(enumeration))
                if enumeration.is_class && decl.attribute("UnscopedEnum").is_some() =>
            {
                "an `enum class` cannot be unscoped"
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

    fn version_of(&self, decl: &Decl<'a>) -> u16 {
        let module =
            self.program.modules.get(decl.module.0 as usize).filter(|_| self.declarations.rules(decl.module).generics);
        module.map_or(0, |module| module.version)
    }

    fn modifier_fault(&mut self, decl: &'a Decl<'a>) -> Option<&'static str> {
        let modifiers = decl.modifiers();
        if modifiers.words.is_empty() || !self.declarations.rules(decl.module).strict_declarations {
            return None;
        }
        let visibilities = ["private", "internal", "public"].into_iter().filter(|word| modifiers.has(word)).count();
        let is_pointer = |checker: &mut Self| {
            decl.kind == DeclKind::Variable && matches!(checker.declared_type(decl).kind(), TyKind::Pointer(..))
        };
        Some(match decl.kind {
            _ if visibilities > 1 => "a declaration has only one visibility",
            _ if modifiers.has("private") && decl.parent?.kind == DeclKind::Namespace => {
                "only a member of a type can be `private`"
            }
            _ if modifiers.has("volatile") && (decl.kind == DeclKind::Alias || self.version_of(decl) >= 2026) => {
                "`volatile` is not allowed here; use `Atomic<T>`"
            }
            _ if (modifiers.has("globallycoherent") || modifiers.has("coherent")) && is_pointer(self) => {
                "a pointer cannot be coherent; use `loadCoherent` and `storeCoherent`"
            }
            DeclKind::Variable if modifiers.has("__ref") || modifiers.has("__constref") => {
                "only a parameter can be a reference"
            }
            DeclKind::Function if modifiers.has("dyn") => "a function cannot be `dyn`",
            _ => return None,
        })
    }

    fn initializer_fault(&mut self, decl: &'a Decl<'a>) -> Option<&'static str> {
        if decl.kind != DeclKind::Variable {
            return None;
        }
        let is_strict = self.declarations.rules(decl.module).strict_declarations;
        let (modifiers, has_value) = (decl.modifiers(), has_initializer(decl.syntax));
        let is_global = decl.parent?.kind == DeclKind::Namespace;
        Some(match self.storage(decl) {
            Storage::Specialization
                if !matches!(self.declared_type(decl).kind(), TyKind::Scalar(_) | TyKind::Enum(..) | TyKind::Error) =>
            {
                "a specialization constant must be a scalar or an enum"
            }
            Storage::Specialization if !is_strict && !has_value => "a specialization constant needs a default value",
            Storage::Specialization if !is_strict && modifiers.has("static") => {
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
                ExprKind::Call(callee, _)
                    if !callee.decl.is_library() && depth > 0 && !callees.contains(&callee.decl) =>
                {
                    callees.push(callee.decl)
                }
                _ => {}
            });
        });
        reads || callees.into_iter().any(|callee| self.reads_parameters(callee, depth - 1))
    }

    pub(in crate::check) fn check_local_modifiers(&mut self, syntax: &ast::Decl<'a>) {
        let is_c_pointer = matches!(
            syntax.kind,
            ast::DeclKind::Variable(ast::Variable { ty: Some(ast::Expr { kind: ast::ExprKind::Pointer(_), .. }), .. })
        );
        for word in syntax.modifiers.words {
            let message = match word.name.as_str() {
                "out" | "inout" | "extern" | "export" | "public" | "private" | "internal" => {
                    format!("a local variable cannot be `{}`", word.name)
                }
                "const" | "constexpr" if is_c_pointer => {
                    "`const T*` is ambiguous; write `Ptr<T, Access.Read>` or `const Ptr<T>`".to_owned()
                }
                "globallycoherent" if is_c_pointer => "a pointer cannot be coherent".to_owned(),
                _ => continue,
            };
            self.error(codes::INVALID_DECLARATION, word.span, message);
        }
    }
}
