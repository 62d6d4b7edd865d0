//! Checks every declaration of the library, which a compile does only for those that it uses.

use crate::check::Checker;
use crate::library::{self, Entry};
use crate::modules::{Frontend, Program};
use crate::options::{Language, Options};
use crate::source::{Arena, Names, SourceMap};
use crate::types::Decl;

#[test]
fn every_declaration_of_the_library_checks() {
    let (arena, sources) = (Arena::new(), SourceMap::new(std::path::Path::new(""), library::TEXT));
    let (names, program, options) =
        (Names::new(&arena), Program { modules: Vec::new(), unparsed_bodies: None }, Options::new(Language::Slang));
    let frontend = Frontend::new(&arena, &names, &sources, library::is_generic);
    let mut checker = Checker::new(&frontend, &program, &options);
    let root = checker.declarations.root;
    let checked = check_entries(&mut checker, library::all_globals().collect(), root);
    let faults: Vec<_> = checker
        .diagnostics
        .iter()
        .map(|fault| {
            let text =
                sources.location(fault.span).and_then(|place| library::TEXT.lines().nth(place.line as usize - 1));
            format!("{} in {text:?}", fault.message)
        })
        .collect();
    assert_eq!(faults, Vec::<String>::new());
    assert!(checked > 1000, "the index has only {checked} declarations");
}

fn check_entries<'a>(checker: &mut Checker<'a>, entries: Vec<Entry>, owner: &'a Decl<'a>) -> usize {
    let mut checked = 0;
    for entry in entries {
        if let Some(decl) = checker.load(entry, owner) {
            assert_eq!(decl.name.as_str(), if decl.name.as_str().is_empty() { "" } else { entry.name() });
            checker.check_declaration(decl);
            checked += 1 + check_entries(checker, library::all_members(entry).collect(), decl);
        }
    }
    checked
}
