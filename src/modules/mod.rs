//! A file into all the syntax trees that it needs: follows `import` and `__include`, and owns their search paths.

pub(crate) mod codes;
mod frontend;
mod links;

pub(crate) use frontend::Frontend;

use crate::diagnostics::{Diagnostic, LIMIT};
use crate::lex::Token;
use crate::options::dialect::SyntaxRules;
use crate::options::{Language, Options};
use crate::preprocess::{Preprocessed, Preprocessor};
use crate::source::FileId;
use crate::syntax::ast::Decl;
use crate::syntax::{Parser, TreeCache, UnparsedBodies};
use links::{Link, LinkKind};
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::ops::Range;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::Xxh3;

const DEEPEST_IMPORT: usize = 1024;
/// Fewer tokens are checked sooner than a second thread gets going. More are mostly generated code that is all reached,
/// whose checking that thread would only repeat.
const WORTH_A_HELPER: Range<usize> = 6_000..1_000_000;

/// A digest of a module and of all that it imports.
pub(crate) type Fingerprint = u128;

/// Every module of a compile, each after those that it imports. The last is the root.
#[derive(Default)]
pub(crate) struct Program<'a> {
    pub modules: Vec<Module<'a>>,
    /// Those of the root's functions that are still to be parsed. Present if a second thread is to help.
    pub unparsed_bodies: Option<UnparsedBodies>,
}

/// A way to spend less time on parsing.
pub(crate) enum Shortcut<'t, 'a> {
    None,
    /// Imported modules are looked up, and remembered.
    Remember(&'t mut TreeCache<'a>),
    /// In a large program, the root's bodies are left to be parsed by whichever thread checks them.
    Outline,
}

pub(crate) struct Module<'a> {
    pub language: Language,
    /// With those of its `__include`d files.
    pub declarations: &'a [Decl<'a>],
    pub imports: Vec<Import>,
    /// It has a `module` declaration.
    pub is_explicit: bool,
    /// The version of Slang.
    pub version: u16,
    /// With the headers that they include.
    pub files: Vec<FileId>,
    /// Present for an imported module where trees are remembered.
    pub fingerprint: Option<Fingerprint>,
    /// An earlier compile checked all of it and found nothing to report, so only what is used needs checking.
    pub is_known_sound: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Import {
    pub module: usize,
    pub exported: bool,
}

/// Loads the files of the root module, and all that they import. The diagnostics gather in the preprocessor, and the
/// program is whole only if none of them is an error.
pub(crate) fn load<'a>(
    frontend: &Frontend<'a>,
    preprocessor: &mut Preprocessor<'_, 'a>,
    shortcut: Shortcut<'_, 'a>,
    roots: &[FileId],
    options: &Options,
    rules: SyntaxRules,
) -> Program<'a> {
    let parser = Parser::new(frontend.arena, frontend.names, rules, frontend.is_library_generic);
    let (program, states, depth, token_count) = Default::default();
    let mut loader =
        ModuleLoader { frontend, preprocessor, parser, shortcut, options, rules, program, states, depth, token_count };
    loader.load(roots);
    loader.program
}

#[derive(Clone, Copy)]
enum State {
    Loading,
    Loaded(usize),
}

struct ModuleLoader<'l, 'c, 'a> {
    frontend: &'l Frontend<'a>,
    preprocessor: &'l mut Preprocessor<'c, 'a>,
    parser: Parser<'a>,
    shortcut: Shortcut<'l, 'a>,
    options: &'l Options,
    rules: SyntaxRules,
    program: Program<'a>,
    states: FxHashMap<FileId, State>,
    depth: usize,
    /// Of all modules so far.
    token_count: usize,
}

/// A module whose files are being read.
#[derive(Default)]
struct Unit {
    /// The files that were asked for, then those that `__include` added.
    files: Vec<(FileId, Option<Link>)>,
    text: Preprocessed,
    imports: Vec<Import>,
    is_explicit: bool,
}

impl<'a> ModuleLoader<'_, '_, 'a> {
    fn load(&mut self, files: &[FileId]) -> usize {
        self.states.extend(files.iter().map(|&file| (file, State::Loading)));
        let mut unit = Unit { files: files.iter().map(|&file| (file, None)).collect(), ..Unit::default() };
        let mut next = 0;
        while next < unit.files.len() {
            self.read_file(&mut unit, next);
            next += 1;
        }
        let (declarations, fingerprint) = self.parse(&mut unit).unwrap_or_default();

        let (language, version) = (self.options.language, unit.text.version.unwrap_or(self.options.slang_version));
        let index = self.program.modules.len();
        let (imports, is_explicit, is_known_sound) = (unit.imports, unit.is_explicit, false);
        self.program.modules.push(Module {
            language,
            declarations,
            imports,
            is_explicit,
            version,
            files: unit.text.files,
            fingerprint,
            is_known_sound,
        });
        self.states.extend(files.iter().map(|&file| (file, State::Loaded(index))));
        index
    }

    /// `None` after any error so far, which would only cause more.
    fn parse(&mut self, unit: &mut Unit) -> Option<(&'a [Decl<'a>], Option<Fingerprint>)> {
        if self.preprocessor.diagnostics.iter().any(Diagnostic::is_error) {
            return None;
        }
        let mut digest = (matches!(self.shortcut, Shortcut::Remember(_)) && self.depth > 0).then(|| self.digest(unit));
        let Preprocessed { tokens, matrix_orders, .. } = &mut unit.text;
        self.token_count += tokens.len();
        let parsed = match (&mut self.shortcut, &mut digest) {
            (Shortcut::Remember(trees), Some(digest)) => {
                self.parser.parse_or_recall(tokens, matrix_orders, digest, trees)
            }
            (Shortcut::Outline, _) if self.depth == 0 && WORTH_A_HELPER.contains(&self.token_count) => {
                self.parser.parse_outline(std::mem::take(tokens), matrix_orders).map(|(outline, bodies)| {
                    self.program.unparsed_bodies = bodies;
                    outline
                })
            }
            _ => self.parser.parse(tokens, matrix_orders),
        };
        let declarations = parsed.map_err(|errors| self.preprocessor.diagnostics.extend(errors)).ok()?;
        let fingerprint = digest.map(|mut digest| {
            unit.imports.iter().for_each(|import| self.program.modules[import.module].fingerprint.hash(&mut digest));
            digest.digest128()
        });
        Some((declarations, fingerprint))
    }

    /// Each use of a macro has new positions, so the place of the use stands for them.
    fn digest(&self, Unit { text, .. }: &Unit) -> Xxh3 {
        let essence = |token: &Token| {
            let place = self.frontend.sources.outermost(token.span).start;
            [place.to_le_bytes(), token.symbol.0.to_le_bytes(), (token.kind as u32).to_le_bytes()]
        };
        let mut digest = Xxh3::new();
        digest.update(Vec::from_iter(text.tokens.iter().map(essence)).as_flattened().as_flattened());
        (&text.matrix_orders, text.version).hash(&mut digest);
        digest
    }

    fn read_file(&mut self, unit: &mut Unit, index: usize) {
        let first_token = unit.text.tokens.len();
        self.preprocessor.preprocess(unit.files[index].0, &mut unit.text);
        if !self.rules.slang_keywords {
            return;
        }
        let links = links::find_links(&unit.text.tokens[first_token..], self.frontend.names);
        if let Some(inclusion) = &unit.files[index].1
            && !links.iter().any(|link| link.kind == LinkKind::Implementing)
        {
            let message =
                format!("`{}` does not start with `implementing`, so it is no part of this module", inclusion.name);
            self.preprocessor.diagnostics.push(Diagnostic::new(codes::MODULE_PART, inclusion.span, message));
        }
        for link in links {
            if let Err(error) = self.follow(unit, index, link) {
                self.preprocessor.diagnostics.push(error);
            }
        }
    }

    fn follow(&mut self, unit: &mut Unit, index: usize, link: Link) -> Result<(), Diagnostic> {
        match link.kind {
            LinkKind::Module => unit.is_explicit = true,
            LinkKind::Implementing if unit.files[index].1.is_none() => {
                let message = format!("this file is a part of the module `{}`, which must `__include` it", link.name);
                return Err(Diagnostic::new(codes::MODULE_PART, link.span, message));
            }
            LinkKind::Implementing => {}
            LinkKind::Include => {
                let file = self.find(&link, unit)?;
                if unit.files.iter().all(|(known, _)| *known != file) {
                    unit.files.push((file, Some(link)));
                }
            }
            LinkKind::Import => {
                let file = self.find(&link, unit)?;
                unit.imports.push(Import { module: self.import(file, &link)?, exported: link.is_exported });
            }
        }
        Ok(())
    }

    fn import(&mut self, file: FileId, link: &Link) -> Result<usize, Diagnostic> {
        match self.states.get(&file) {
            Some(&State::Loaded(module)) => Ok(module),
            Some(State::Loading) => Err(Diagnostic::new(
                codes::IMPORT_CYCLE,
                link.span,
                format!("the module `{}` imports itself", link.name),
            )),
            None if self.depth == DEEPEST_IMPORT => {
                Err(Diagnostic::new(LIMIT, link.span, format!("imports nest over {DEEPEST_IMPORT} deep")))
            }
            None => {
                self.depth += 1;
                let module = self.load(&[file]);
                self.depth -= 1;
                Ok(module)
            }
        }
    }

    /// Looks beside the file that holds the link, then beside its module's first file, then under `-I`.
    fn find(&mut self, link: &Link, unit: &Unit) -> Result<FileId, Diagnostic> {
        let sources = self.frontend.sources;
        let holders = sources.file_range(link.span).map(|(file, _)| file).into_iter().chain([unit.files[0].0]);
        let mut folders: Vec<PathBuf> =
            holders.filter_map(|file| sources.path(file).parent().map(Path::to_owned)).collect();
        folders.dedup();
        folders.extend(self.options.include_folders.iter().cloned());
        let names = link.file_names();
        let Some(file) = self.preprocessor.find_file(&folders, &names, link.span)? else {
            let error =
                Diagnostic::new(codes::MISSING_MODULE, link.span, format!("cannot find the module `{}`", link.name));
            return Err(
                error.note(format!("its file is `{}`, beside this one or under a folder given by -I", names[0]))
            );
        };
        sources.set_included_at(file, link.span);
        Ok(file)
    }
}
