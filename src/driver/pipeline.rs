//! The phases, in order.

use super::session::{Session, Soundness};
use super::{Goal, Outcome, Products, Request, Timings, cores, helper};
use crate::check::Checker;
use crate::diagnostics::{self, Diagnostic, Message, Severity, WarningPragmas};
use crate::interface::{self, Interface};
use crate::modules::{self, Frontend, Program, Shortcut};
use crate::options::{Dialect, Stage};
use crate::preprocess::{self, Preprocessed, Preprocessor};
use crate::reflect::describe::{describe, linkage_errors};
use crate::source::{Arena, Dependencies, FileId, Loader, Names, SourceMap};
use crate::syntax::Order;
use crate::{emit, legalize, library, lower, optimize};
use rustc_hash::FxHashSet;
use std::time::Instant;

const MOST_MESSAGES: usize = 50;

pub(super) fn run(session: &mut Session<'_>, request: Request<'_>) -> Outcome {
    // A session of many compiles has neighbours that keep the other cores busy.
    let may_use_helper = session.memory.is_none() && request.goal > Goal::Parse && cores::are_several();
    let mut compile = Compile::new(request);
    if compile.run(session, may_use_helper).is_err() {
        session.frontend.sources.forget_directives();
        compile = Compile::new(request);
        _ = compile.run(session, false);
    }
    let messages = compile.messages(session.frontend.sources);
    Outcome { products: compile.products, messages, dependencies: compile.dependencies, timings: compile.timings }
}

/// Something went wrong while two threads shared the work, so the compile's result means nothing.
struct StartOver;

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
    fn new(request: Request<'r>) -> Self {
        let (diagnostics, warning_pragmas, dependencies, timings, products) = Default::default();
        Compile {
            request,
            dialect: Dialect::new(request.options),
            diagnostics,
            warning_pragmas,
            dependencies,
            timings,
            products,
        }
    }

    fn run(&mut self, session: &mut Session<'_>, may_use_helper: bool) -> Result<(), StartOver> {
        let Some(mut program) = self.read(session, may_use_helper) else { return Ok(()) };
        let sound_modules = session.memory.as_mut().map(|memory| &mut memory.sound_modules);
        let soundness = sound_modules.map(|known| Soundness::recall(known, &mut program, self.request.options));
        // What the later phases allocate must not stay in a session that goes on.
        let scratch = Arena::empty();
        let arena = if soundness.is_some() { &scratch } else { session.frontend.arena };
        let (names, sources) = (Names::from_table(arena, session.frontend.names.table()), session.frontend.sources);
        let bodies = program.unparsed_bodies.as_ref();
        let frontend = Frontend::new(arena, &names, sources, library::is_generic).with_bodies(bodies);
        if bodies.is_some() {
            return self.translate_with_helper(&frontend, &program);
        }
        let mut checker = self.timings.time("check", || {
            let mut checker = Checker::new(&frontend, &program, self.request.options);
            checker.check_all();
            let rules = self.dialect.interface;
            checker.globals().for_each(|position| interface::check_placement(&mut checker, position, rules));
            interface::check_inline_built_ins(&mut checker, rules);
            checker
        });
        if let Some(interface) = self.interface(&mut checker) {
            let generated = self.generate(&mut checker, &interface, &program, sources);
            self.diagnostics.extend(generated.err());
        }
        if let Some(soundness) = soundness.filter(|_| !self.has_failed()) {
            let shown = self.diagnostics.iter().filter(|diagnostic| self.severity(diagnostic, sources).is_some());
            soundness.learn(&program, &shown.filter_map(|shown| Some(sources.file_range(shown.span)?.0)).collect());
        }
        Ok(())
    }

    /// The program, if there is one to go on with.
    fn read<'a>(&mut self, session: &mut Session<'a>, may_use_helper: bool) -> Option<Program<'a>> {
        let Session { frontend, files, memory } = session;
        let (runs, trees) = memory.as_mut().map(|memory| (&mut memory.runs, &mut memory.trees)).unzip();
        let shortcut =
            trees.map_or(if may_use_helper { Shortcut::Outline } else { Shortcut::None }, Shortcut::Remember);
        let Request { inputs, options, goal, .. } = self.request;
        let rules = self.dialect.syntax;
        let loader = Loader::new(files, frontend.sources);
        let (program, preprocessor) = self.timings.time("parse", || {
            let mut preprocessor =
                Preprocessor::new(frontend.arena, frontend.names, frontend.sources, loader, options, rules);
            preprocessor.run_cache = runs;
            let roots = preprocessor.find_inputs(inputs);
            if goal > Goal::Preprocess {
                return (
                    Some(modules::load(frontend, &mut preprocessor, shortcut, &roots, options, rules)),
                    preprocessor,
                );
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

    fn translate_with_helper<'a>(
        &mut self,
        frontend: &'a Frontend<'a>,
        program: &'a Program<'a>,
    ) -> Result<(), StartOver>
    where
        'r: 'a,
    {
        let earlier = self.diagnostics.len();
        let options = self.request.options;
        let warnings = helper::beside(program, frontend.names.table(), options, |progress| {
            let mut checker = self.timings.time("declare", || Checker::new(frontend, program, options));
            let interface = self.interface(&mut checker)?;
            if !self.shows_any_since(earlier, frontend.sources) {
                checker.vouch_for_reached_bodies();
            }
            self.generate(&mut checker, &interface, program, frontend.sources).ok()?;
            (!self.has_failed()).then_some(())?;
            let start = Instant::now();
            if !self.shows_any_since(earlier, frontend.sources) {
                let is_shown = |diagnostic: &Diagnostic| self.severity(diagnostic, frontend.sources).is_some();
                frontend.expect_bodies(Order::Backward);
                progress.work_from_the_end(&mut checker, self.dialect.interface, is_shown)?;
            }
            frontend.parse_remaining_bodies().then_some(())?;
            self.timings.phases.push(("check", start.elapsed()));
            Some(())
        });
        self.diagnostics.splice(earlier..earlier, warnings.ok_or(StartOver)?);
        Ok(())
    }

    /// The program's interface, if there is one to go on with.
    fn interface<'a>(&mut self, checker: &mut Checker<'a>) -> Option<Interface<'a>> {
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

    fn generate<'a>(
        &mut self,
        checker: &mut Checker<'a>,
        interface: &Interface<'a>,
        program: &Program<'a>,
        sources: &SourceMap,
    ) -> Result<(), Diagnostic>
    where
        'r: 'a,
    {
        let options = self.request.options;
        let lowered = self.timings.time("lower", || lower::lower(checker, interface, options, self.dialect.lowering));
        if self.take_faults(checker) {
            return Ok(());
        }
        let mut module = lowered?;
        self.timings.time("optimize", || optimize::optimize(&mut module, options))?;
        self.timings.time("legalize", || legalize::legalize(&mut module, options))?;
        if self.request.wants_ir {
            self.products.ir = module.to_string();
        }
        let files: Vec<FileId> = program.modules.iter().rev().flat_map(|module| &module.files).copied().collect();
        self.products.words = self.timings.time("emit", || emit::emit(&module, options, sources, &files))?;
        let has = |stage| interface.entry_points.iter().any(|entry| entry.stage == stage);
        let compares_stages = options.compares_stages && has(Stage::Vertex) && has(Stage::Fragment);
        if self.request.wants_reflection || compares_stages {
            let describe = || describe(checker, interface, &module, &self.products.words, options);
            self.products.reflection = self.timings.time("reflect", describe);
        }
        if compares_stages {
            self.diagnostics.extend(linkage_errors(&self.products.reflection, interface));
        }
        Ok(())
    }

    /// Collects the checker's messages, and says whether any so far is an error.
    fn take_faults(&mut self, checker: &mut Checker<'_>) -> bool {
        self.diagnostics.append(&mut checker.diagnostics);
        self.has_failed()
    }

    fn has_failed(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    fn shows_any_since(&self, first: usize, sources: &SourceMap) -> bool {
        self.diagnostics[first..].iter().any(|diagnostic| self.severity(diagnostic, sources).is_some())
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
