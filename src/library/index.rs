//! Finds the library's declarations by name, in tables that `generate.rs` made.
//!
//! The tables hold offsets and no pointers, so they cost nothing until a look-up touches them.

use crate::options::Language;
use std::ops::Range;

/// One declaration of the library, not yet parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Entry(u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryKind {
    Struct,
    Interface,
    Extension,
    Namespace,
    Enum,
    TypeAlias,
    AssociatedType,
    Function,
    Constructor,
    Subscript,
    Property,
    Variable,
}

/// The part of the library that some code can name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum View {
    Whole,
    Of { language: Language, has_all_namespaces: bool },
}

impl View {
    pub(crate) fn includes(self, entry: Entry) -> bool {
        let View::Of { language, has_all_namespaces } = self else { return true };
        entry
            .language()
            .is_none_or(|only| only == language || has_all_namespaces && entry.kind() == EntryKind::Namespace)
    }
}

/// The overloads of a global name, in the order of their declarations.
pub(crate) fn globals(name: &str) -> impl Iterator<Item = Entry> + use<> {
    matching(&BY_NAME[..usize::from(GLOBAL_COUNT)], name)
}

pub(crate) fn members(owner: Entry, name: &str) -> impl Iterator<Item = Entry> + use<> {
    let (start, end) = owner.row().members;
    matching(&BY_NAME[usize::from(start)..usize::from(end)], name)
}

pub(crate) fn all_globals() -> impl Iterator<Item = Entry> {
    (0..GLOBAL_COUNT).map(Entry)
}

/// The members of `owner`, in the order of their declarations.
pub(crate) fn all_members(owner: Entry) -> impl Iterator<Item = Entry> {
    let (start, end) = owner.row().members;
    (start..end).map(Entry)
}

pub(crate) fn extensions_with_member(name: &str) -> impl Iterator<Item = Entry> + use<> {
    matching(&EXTENSIONS_BY_MEMBER, name)
}

pub(crate) fn extensions_with_bases() -> impl Iterator<Item = Entry> {
    EXTENSIONS_WITH_BASES.iter().copied().map(Entry)
}

/// Whether some declaration of this name, global or member, takes generic arguments.
pub(crate) fn is_generic(name: &str) -> bool {
    matching(&GENERICS, name).next().is_some()
}

impl Entry {
    /// Its line of [`TEXT`]. A struct, interface, extension or namespace has an empty body there.
    pub(crate) fn range(self) -> Range<usize> {
        let (start, end) = self.row().text;
        start as usize..end as usize
    }

    /// Where in [`TEXT`] the body starts, if this is a function that has one.
    pub(crate) fn body_start(self) -> Option<usize> {
        let row = self.row();
        (row.body_length > 0).then(|| row.text.1 as usize - usize::from(row.body_length))
    }

    pub(crate) fn name(self) -> &'static str {
        name_at(self.row().name)
    }

    pub(crate) fn kind(self) -> EntryKind {
        self.row().kind
    }

    /// The only language whose users see this declaration.
    pub(crate) fn language(self) -> Option<Language> {
        self.row().language
    }

    /// The head of an extension's target, unless that is one of its generic parameters.
    pub(crate) fn extended_name(self) -> Option<&'static str> {
        Some(self.name()).filter(|name| !name.is_empty())
    }

    /// For the first arguments of an extension's target, the number that each is, if it is written as one.
    pub(crate) fn extended_numbers(self) -> impl Iterator<Item = Option<u32>> {
        name_at(self.row().digits).chars().map(|digit| digit.to_digit(10))
    }

    /// Whether this is an extension of a family of numeric types.
    pub(crate) fn extends_numbers(self) -> bool {
        self.row().extends_numbers
    }

    /// The heads of the types after the colon.
    pub(crate) fn base_names(self) -> impl Iterator<Item = &'static str> {
        name_at(self.row().bases).split_whitespace()
    }

    fn row(self) -> &'static Row {
        &ROWS[usize::from(self.0)]
    }
}

struct Row {
    text: (u32, u32),
    body_length: u16,
    name: NameRange,
    bases: NameRange,
    digits: NameRange,
    members: (u16, u16),
    kind: EntryKind,
    language: Option<Language>,
    extends_numbers: bool,
}

type NameRange = (u16, u16);
/// A name and the row that it leads to.
type Key = (NameRange, u16);

/// All declarations, one on each line.
pub(crate) static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/library_text.slang"));
include!(concat!(env!("OUT_DIR"), "/library_index.rs"));

fn name_at((start, end): NameRange) -> &'static str {
    &NAMES[usize::from(start)..usize::from(end)]
}

/// Keys are sorted by length first, which settles most comparisons.
fn matching(sorted: &'static [Key], name: &str) -> impl Iterator<Item = Entry> + use<> {
    let compare = |&((start, end), _): &Key| {
        let spelling = || NAMES.as_bytes()[usize::from(start)..usize::from(end)].iter().cmp(name.as_bytes());
        usize::from(end - start).cmp(&name.len()).then_with(spelling)
    };
    let first = sorted.partition_point(|key| compare(key).is_lt());
    let count = sorted[first..].iter().take_while(|key| compare(key).is_eq()).count();
    sorted[first..first + count].iter().map(|&(_, row)| Entry(row))
}
