//! What the compiles that one thread runs in a row have in common: names, files' tokens and imported modules.
//!
//! Nothing in a session changes a result. Tokens are those that lexing would give again, and a syntax tree is found
//! by a digest of what the parser would read.

use super::{Outcome, Request, pipeline};
use crate::diagnostics::{self, Diagnostic, Severity};
use crate::lex::RunCache;
use crate::library;
use crate::modules::{Fingerprint, Frontend, Program};
use crate::options::Options;
use crate::source::{Arena, FileCache, FileId, Names, SourceMap, Span};
use crate::syntax::TreeCache;
use rustc_hash::{FxHashMap, FxHashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

/// A session ends once it holds this much, so that its memory is used again.
const MOST_BYTES: usize = 24 << 20;

pub(crate) struct Session<'s> {
    pub(super) frontend: &'s Frontend<'s>,
    pub(super) files: &'s FileCache,
    /// Absent where there is only one compile.
    pub(super) memory: Option<Memory<'s>>,
}

#[derive(Default)]
pub(super) struct Memory<'s> {
    pub runs: RunCache,
    pub trees: TreeCache<'s>,
    pub sound_modules: SoundModules,
}

/// For each set of options, the modules in which checking found nothing to report.
type SoundModules = FxHashMap<Options, FxHashSet<Fingerprint>>;

/// The sound modules under one compile's options.
pub(super) struct Soundness<'m>(&'m mut FxHashSet<Fingerprint>);

impl<'m> Soundness<'m> {
    /// Marks the program's modules that are known to be sound.
    pub fn recall(known: &'m mut SoundModules, program: &mut Program<'_>, options: &Options) -> Self {
        // Macros show in fingerprints, and the rest that is left out says only what to reach.
        let (defines, entries, conformances) = Default::default();
        let sound = known.entry(Options { defines, entries, conformances, ..options.clone() }).or_default();
        for module in &mut program.modules {
            module.is_known_sound = module.fingerprint.is_some_and(|fingerprint| sound.contains(&fingerprint));
        }
        Soundness(sound)
    }

    /// After a compile without errors.
    pub fn learn(self, program: &Program<'_>, files_with_warnings: &FxHashSet<FileId>) {
        let sound =
            program.modules.iter().filter(|module| !module.files.iter().any(|file| files_with_warnings.contains(file)));
        self.0.extend(sound.filter_map(|module| module.fingerprint));
    }
}

impl Session<'_> {
    /// The stack must be a large one: see [`super::on_large_stack`].
    pub fn run(&mut self, request: Request<'_>) -> Outcome {
        catch_unwind(AssertUnwindSafe(|| pipeline::run(self, request))).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let error = Diagnostic::internal(Span::NONE, text.unwrap_or("a broken invariant"));
            Outcome {
                messages: vec![diagnostics::render(&error, Severity::Error, self.frontend.sources)],
                ..Outcome::default()
            }
        })
    }

    fn has_room_for(&self, folder: &Path) -> bool {
        let Frontend { arena, sources, .. } = self.frontend;
        sources.folder == folder && arena.used_bytes() + sources.size() < MOST_BYTES
    }
}

/// A session for one compile, whose relative paths start at the working folder.
pub(crate) fn alone<T>(files: &FileCache, work: impl FnOnce(&mut Session<'_>) -> T) -> T {
    with_session(&Arena::new(), files, Path::new(""), work)
}

/// Gives each item a session, the same one for as long as their relative paths start at the same folder.
pub(crate) fn in_sessions<'f, T>(
    files: &FileCache,
    items: impl Iterator<Item = (T, &'f Path)>,
    mut work: impl FnMut(&mut Session<'_>, T),
) {
    let (mut items, mut arena) = (items.peekable(), Arena::new());
    while let Some((first, folder)) = items.next() {
        arena.reset();
        with_session(&arena, files, folder, |session| {
            session.memory = Some(Memory::default());
            work(session, first);
            while let Some((item, _)) = items.next_if(|(_, folder)| session.has_room_for(folder)) {
                session.frontend.sources.forget_directives();
                work(session, item);
            }
        });
    }
}

fn with_session<T>(arena: &Arena, files: &FileCache, folder: &Path, work: impl FnOnce(&mut Session<'_>) -> T) -> T {
    let (sources, names) = (SourceMap::new(folder, library::TEXT), Names::new(arena));
    let frontend = Frontend::new(arena, &names, &sources, library::is_generic);
    work(&mut Session { frontend: &frontend, files, memory: None })
}
