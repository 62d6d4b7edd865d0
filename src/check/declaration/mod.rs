//! Declarations: making them from syntax, and the memoised queries about each.

mod by_name;
mod collect;
mod enumeration;
mod function;
mod library;
#[cfg(test)]
mod library_test;
mod link;
mod record;
mod variable;

pub(super) use collect::inline_definition;
pub(super) use link::has_body;
pub(super) use record::FieldPlace;

use super::tree::{Field, Function, Signature};
use super::{Checker, codes};
use crate::check::generic::{Constraint, Instantiation};
use crate::library::{Entry, View};
use crate::modules::{Module, Program};
use crate::options::{Language, Options, dialect::CheckRules};
use crate::source::{Arena, Name, Names, Span};
use crate::syntax::ast;
use crate::types::{Decl, DeclKind, DeclRef, Family, ModuleId, Ty};
use by_name::ByName;
use rustc_hash::FxHashMap;

pub(super) type Decls<'a> = &'a [&'a Decl<'a>];

pub(super) struct Declarations<'a> {
    /// The global namespace, which all modules share.
    pub root: &'a Decl<'a>,
    /// By declaration. Each part is made when it is first written.
    memos: Vec<(Option<&'a mut Memo<'a>>, Option<&'a mut RareMemo<'a>>)>,
    blank_memo: Memo<'a>,
    modules: Vec<ModuleView<'a>>,
    pub by_name: ByName<'a>,
    /// The library's declarations, for each owner and name that was asked for.
    library_by_name: FxHashMap<(u32, Name<'a>, View), Decls<'a>>,
    library_by_entry: FxHashMap<Entry, Option<&'a Decl<'a>>>,
    /// Types defined inside another declaration, by owner and the address of their syntax.
    inline_types: FxHashMap<(u32, usize), &'a Decl<'a>>,
    /// The user's declarations at the level of namespaces, in order.
    pub globals: Vec<&'a Decl<'a>>,
    pub extensions: Vec<&'a Decl<'a>>,
    pub specializations: Vec<&'a Decl<'a>>,
    /// What the user declares at all, so that the rest need not be looked for.
    pub has_attribute_types: bool,
    pub has_operators: bool,
    pub has_global_operators: bool,
    /// Definitions written as `Owner::name`, in the scope where they stand.
    pub out_of_line: Vec<&'a Decl<'a>>,
    /// `using` and `static_assert`, each with the scope that it stands in.
    pub directives: Vec<&'a Decl<'a>>,
    next_order: u32,
    /// Beyond this come the instances of templates, and what is taken from the library.
    pub last_written_order: u32,
}

struct ModuleView<'a> {
    rules: &'a CheckRules,
    /// By module: whether its declarations can be named here.
    sees: Vec<bool>,
}

/// What is known of one declaration.
#[derive(Clone, Copy, Default)]
pub(super) struct Memo<'a> {
    /// Its generic parameters.
    pub parameters: Decls<'a>,
    /// Every generic parameter that it sees, as an argument.
    pub identity: &'a [Ty<'a>],
    /// The same for its members, which in an interface see `This` too.
    pub inner_identity: &'a [Ty<'a>],
    pub members: Option<Decls<'a>>,
    pub library: Option<Entry>,
    pub instantiation: Option<&'a Instantiation<'a>>,
    /// A variable's type, an alias's or extension's target, an enum's type or an enum case's value.
    pub ty: Query<Ty<'a>>,
    /// Where a field is stored, once its struct's fields are known.
    pub place: FieldPlace,
    pub signature: Query<&'a Signature<'a>>,
    /// A function's body, or a variable's initialiser.
    pub body: Query<Option<&'a Function<'a>>>,
}

/// What is known of few declarations, and takes no room for the others.
#[derive(Clone, Copy, Default)]
pub(super) struct RareMemo<'a> {
    /// The function whose checked body this one shares.
    pub original: Option<&'a Decl<'a>>,
    /// A type's bases, or a generic parameter's or associated type's bounds.
    pub bases: Query<&'a [Ty<'a>]>,
    /// A generic parameter's default.
    pub default: Query<Ty<'a>>,
    /// What a `using` opens: a namespace, or one name in it.
    pub used: Query<Option<(&'a Decl<'a>, Option<Name<'a>>)>>,
    /// The `where` clauses that are not bounds of its own parameters.
    pub clauses: Query<&'a [Constraint<'a>]>,
    /// Those, and the bounds.
    pub constraints: Option<&'a [Constraint<'a>]>,
    pub family: Option<Family>,
    pub fields: Query<&'a [Field<'a>]>,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Query<T> {
    #[default]
    Unasked,
    Running,
    Done(T),
}

impl<'a> Declarations<'a> {
    pub fn new(arena: &'a Arena, names: &Names<'a>, program: &Program<'a>, options: &Options) -> Self {
        let name = names.intern("");
        let syntax = arena.alloc(blank_syntax(ast::Ident { name, span: Span::NONE }, ast::DeclKind::Namespace(&[])));
        let module = ModuleId(program.modules.len().saturating_sub(1) as u32);
        let root =
            Decl { kind: DeclKind::Namespace, name, syntax, parent: None, module, index: 0, order: 0, builtin: None };
        let view = |(position, module): (usize, &Module<'a>)| ModuleView {
            rules: arena.alloc(match module.language {
                Language::Hlsl => CheckRules::hlsl(options),
                Language::Slang => CheckRules::slang(options),
            }),
            sees: modules_seen_from(program, position),
        };
        Declarations {
            root: arena.alloc(root),
            memos: vec![(None, None)],
            blank_memo: Memo::default(),
            modules: program.modules.iter().enumerate().map(view).collect(),
            by_name: ByName::new(arena, names.count()),
            library_by_name: FxHashMap::default(),
            library_by_entry: FxHashMap::default(),
            inline_types: FxHashMap::default(),
            globals: Vec::new(),
            extensions: Vec::new(),
            specializations: Vec::new(),
            has_attribute_types: false,
            has_operators: false,
            has_global_operators: false,
            out_of_line: Vec::new(),
            directives: Vec::new(),
            next_order: 1,
            last_written_order: 1,
        }
    }

    pub fn rules(&self, module: ModuleId) -> &'a CheckRules {
        self.modules.get(module.0 as usize).map_or(&CheckRules::LIBRARY, |view| view.rules)
    }

    /// Whether code in `module` can name the declarations of `other`.
    pub fn sees(&self, module: ModuleId, other: ModuleId) -> bool {
        module == other
            || other == ModuleId::LIBRARY
            || self.modules.get(module.0 as usize).is_some_and(|view| view.sees[other.0 as usize])
    }

    /// The user's declarations of a name directly in `owner`, from every module.
    pub fn named(&self, owner: &Decl<'a>, name: Name<'a>) -> Decls<'a> {
        self.by_name.in_owner(owner, name)
    }
}

/// A module sees those that it imports, and those that they export in turn.
fn modules_seen_from(program: &Program<'_>, start: usize) -> Vec<bool> {
    let mut sees = vec![false; program.modules.len()];
    let mut waiting: Vec<usize> = program.modules[start].imports.iter().map(|import| import.module).collect();
    while let Some(module) = waiting.pop() {
        if !std::mem::replace(&mut sees[module], true) {
            waiting.extend(
                program.modules[module].imports.iter().filter(|import| import.exported).map(|import| import.module),
            );
        }
    }
    sees
}

#[inline(never)]
fn blank<T: Default>(arena: &Arena) -> &mut T {
    arena.alloc(T::default())
}

/// The syntax of a declaration that the source does not spell out.
pub(super) fn blank_syntax<'a>(name: ast::Ident<'a>, kind: ast::DeclKind<'a>) -> ast::Decl<'a> {
    let modifiers = ast::Modifiers::NONE;
    ast::Decl { kind, name, modifiers, generics: None, qualifier: None, matrix_order: None, span: name.span }
}

impl<'a> Checker<'a> {
    pub(super) fn memo(&self, decl: &Decl<'a>) -> &Memo<'a> {
        self.declarations.memos[decl.index as usize].0.as_deref().unwrap_or(&self.declarations.blank_memo)
    }

    pub(super) fn memo_mut(&mut self, decl: &Decl<'a>) -> &mut Memo<'a> {
        self.declarations.memos[decl.index as usize].0.get_or_insert_with(|| blank(self.arena))
    }

    pub(super) fn rare_memo(&self, decl: &Decl<'a>) -> Option<&RareMemo<'a>> {
        self.declarations.memos[decl.index as usize].1.as_deref()
    }

    pub(super) fn rare_memo_mut(&mut self, decl: &Decl<'a>) -> &mut RareMemo<'a> {
        self.declarations.memos[decl.index as usize].1.get_or_insert_with(|| blank(self.arena))
    }

    /// The function whose checked body this one shares.
    pub(super) fn original(&self, decl: &Decl<'a>) -> Option<&'a Decl<'a>> {
        self.rare_memo(decl)?.original
    }

    /// Answers a question about `decl` once, standing in it. Gives nothing while the same question is open.
    pub(super) fn query<T: Copy>(
        &mut self,
        decl: &'a Decl<'a>,
        slot: impl for<'m> Fn(&'m mut Self) -> &'m mut Query<T>,
        compute: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        match *slot(self) {
            Query::Done(answer) => Some(answer),
            Query::Running => None,
            Query::Unasked => self.answer(decl, slot, compute),
        }
    }

    /// Apart from `query`, so that a known answer costs no stack frame.
    #[inline(never)]
    fn answer<T: Copy>(
        &mut self,
        decl: &'a Decl<'a>,
        slot: impl for<'m> Fn(&'m mut Self) -> &'m mut Query<T>,
        compute: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        *slot(self) = Query::Running;
        let answer = self.nested(decl.span(), |checker| checker.within(decl, compute))?;
        *slot(self) = Query::Done(answer);
        Some(answer)
    }

    /// The query for a declaration's one type, for which a cycle is an error.
    pub(super) fn type_query(&mut self, decl: &'a Decl<'a>, compute: impl FnOnce(&mut Self) -> Ty<'a>) -> Ty<'a> {
        self.query(decl, |it| &mut it.memo_mut(decl).ty, compute).unwrap_or_else(|| self.cycle(decl))
    }

    pub(super) fn cycle(&mut self, decl: &'a Decl<'a>) -> Ty<'a> {
        self.bad_type(codes::CYCLE, decl.span(), format!("`{}` is defined in terms of itself", decl.name))
    }

    /// Refers to a declaration from inside it.
    pub(super) fn identity(&self, decl: &'a Decl<'a>) -> DeclRef<'a> {
        DeclRef { decl, arguments: self.memo(decl).identity }
    }
}
