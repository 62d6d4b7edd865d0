//! The phases, in order.

use super::session::{Session, Soundness};
use super::{Goal, Outcome, Products, Request, Timings};
use crate::check::Checker;
use crate::diagnostics::{self, Diagnostic, Message, Severity, WarningPragmas};
use crate::interface::{self, Interface};
use crate::modules::{self, Frontend, Program};
use crate::options::{Dialect, Stage};
use crate::preprocess::{self, Preprocessed, Preprocessor};
use crate::reflect::describe::{describe, linkage_errors};
use crate::source::{Dependencies, FileId, Loader, SourceMap};
use crate::{emit, legalize, library, lower, optimize};
use bumpalo::Bump;
use rustc_hash::FxHashSet;

const MOST_MESSAGES: usize = 50;

pub(super) fn run(session: &mut Session<'_>, request: Request<'_>) -> Outcome {
    let sources = session.frontend.sources;
    let mut compile = Compile {
        request,
        dialect: Dialect::new(request.options),
        diagnostics: Vec::new(),
        warning_pragmas: WarningPragmas::default(),
        dependencies: Dependencies::default(),
        timings: Timings::default(),
        products: Products::default(),
    };
    if let Some(mut program) = compile.read(session) {
        let sound_modules = session.memory.as_mut().map(|memory| &mut memory.sound_modules);
        let soundness = sound_modules.map(|known| Soundness::recall(known, &mut program, request.options));
        // What the later phases allocate must not stay in a session that goes on.
        let scratch = Bump::new();
        let arena = if soundness.is_some() { &scratch } else { session.frontend.arena };
        let names = session.frontend.names.fork(arena);
        let frontend = Frontend::new(arena, &names, sources, library::is_generic);
        if let Err(error) = compile.translate(&frontend, &program) {
            compile.diagnostics.push(error);
        }
        let shown = compile.diagnostics.iter().filter(|diagnostic| compile.severity(diagnostic, sources).is_some());
        if let Some(soundness) = soundness.filter(|_| !compile.has_failed()) {
            soundness.learn(
                &program,
                &shown.filter_map(|diagnostic| Some(sources.file_range(diagnostic.span)?.0)).collect(),
            );
        }
    }
    let messages = compile.messages(sources);
    Outcome { products: compile.products, messages, dependencies: compile.dependencies, timings: compile.timings }
}

struct Compile<'r> {
    request: Request<'r>,
    dialect: Dialect,
    diagnostics: Vec<Diagnostic>,
    warning_pragmas: WarningPragmas,
    dependencies: Dependencies,
    timings: Timings,
    products: Products,
}

impl<'r> Compile<'r> {
    /// The program, if there is one to go on with.
    fn read<'a>(&mut self, session: &mut Session<'a>) -> Option<Program<'a>> {
        let Session { frontend, files, memory } = session;
        let (runs, trees) = memory.as_mut().map(|memory| (&mut memory.runs, &mut memory.trees)).unzip();
        let Request { inputs, options, goal, .. } = self.request;
        let rules = self.dialect.syntax;
        let loader = Loader::new(files, frontend.sources);
        let (program, preprocessor) = self.timings.time("parse", || {
            let mut preprocessor =
                Preprocessor::new(frontend.arena, frontend.names, frontend.sources, loader, options, rules);
            preprocessor.run_cache = runs;
            let roots = preprocessor.find_inputs(inputs);
            if goal > Goal::Preprocess {
                return (Some(modules::load(frontend, &mut preprocessor, trees, &roots, options, rules)), preprocessor);
            }
            let mut text = Preprocessed::default();
            roots.iter().for_each(|&root| preprocessor.preprocess(root, &mut text));
            self.products.preprocessed = preprocess::print(&text, frontend.names);
            (None, preprocessor)
        });
        self.diagnostics.extend(preprocessor.diagnostics);
        (self.dependencies, self.warning_pragmas) = (preprocessor.loader.dependencies, preprocessor.warning_pragmas);
        program.filter(|_| goal > Goal::Parse && !self.has_failed())
    }

    fn translate<'a>(&mut self, frontend: &'a Frontend<'a>, program: &'a Program<'a>) -> Result<(), Diagnostic>
    where
        'r: 'a,
    {
        let options = self.request.options;
        let mut checker = Checker::new(frontend, program, options);
        let Some(interface) = self.check(&mut checker) else { return Ok(()) };
        let lowered =
            self.timings.time("lower", || lower::lower(&mut checker, &interface, options, self.dialect.lowering));
        if self.take_faults(&mut checker) {
            return Ok(());
        }
        let mut module = lowered?;
        self.timings.time("optimize", || optimize::optimize(&mut module, options))?;
        self.timings.time("legalize", || legalize::legalize(&mut module, options))?;
        if self.request.wants_ir {
            self.products.ir = module.to_string();
        }
        let files: Vec<FileId> = program.modules.iter().rev().flat_map(|module| &module.files).copied().collect();
        self.products.words = self.timings.time("emit", || emit::emit(&module, options, frontend.sources, &files))?;
        let has = |stage| interface.entry_points.iter().any(|entry| entry.stage == stage);
        let compares_stages = options.compares_stages && has(Stage::Vertex) && has(Stage::Fragment);
        if self.request.wants_reflection || compares_stages {
            let describe = || describe(&mut checker, &interface, &module, &self.products.words, options);
            self.products.reflection = self.timings.time("reflect", describe);
        }
        if compares_stages {
            self.diagnostics.extend(linkage_errors(&self.products.reflection, &interface));
        }
        Ok(())
    }

    /// The program's interface, if there is one to go on with.
    fn check<'a>(&mut self, checker: &mut Checker<'a>) -> Option<Interface<'a>> {
        self.timings.time("check", || {
            checker.check_all();
            interface::check_placements(checker, self.dialect.interface);
        });
        if self.take_faults(checker) {
            return None;
        }
        let entry_points = self.timings.time("instantiate", || checker.entry_points());
        if self.take_faults(checker) {
            return None;
        }
        let (options, rules) = (self.request.options, self.dialect.interface);
        let interface = self.timings.time("interface", || interface::build(checker, &entry_points, options, rules));
        (!self.take_faults(checker)).then_some(interface)
    }

    /// Collects the checker's messages, and says whether any so far is an error.
    fn take_faults(&mut self, checker: &mut Checker<'_>) -> bool {
        self.diagnostics.append(&mut checker.diagnostics);
        self.has_failed()
    }

    fn has_failed(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    fn severity(&self, diagnostic: &Diagnostic, sources: &SourceMap) -> Option<Severity> {
        diagnostics::severity(diagnostic, &self.request.options.warnings, &self.warning_pragmas, sources)
    }

    /// Each fault once. Errors are never crowded out by warnings.
    fn messages(&self, sources: &SourceMap) -> Vec<Message> {
        let (mut seen, mut errors, mut warnings) = (FxHashSet::default(), 0, 0);
        let message = |diagnostic: &Diagnostic| {
            let severity = self.severity(diagnostic, sources)?;
            let count = if severity == Severity::Error { &mut errors } else { &mut warnings };
            let is_shown =
                *count < MOST_MESSAGES && seen.insert((sources.outermost(diagnostic.span), diagnostic.message.clone()));
            *count += usize::from(is_shown);
            is_shown.then(|| diagnostics::render(diagnostic, severity, sources))
        };
        self.diagnostics.iter().filter_map(message).collect()
    }
}
