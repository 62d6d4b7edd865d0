//! A second thread that checks a large program, while the first compiles only what the entry points reach.
//!
//! Each has a checker of its own. The helper goes through the globals in order, as a lone thread would, so its
//! warnings are the same. When the first thread is done it goes through them from the end, and the helper passes over
//! those in which that found nothing to say. After any error the compile is done again alone.

use super::{cores, stack};
use crate::check::Checker;
use crate::diagnostics::Diagnostic;
use crate::interface::{check_inline_built_ins, check_placement};
use crate::library;
use crate::modules::{Frontend, Program};
use crate::options::dialect::InterfaceRules;
use crate::options::{Dialect, Options};
use crate::source::{Arena, NameTable, Names, SourceMap};
use crate::syntax::Order;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

/// The helper is usually done within this, which is not worth sleeping for: a core is slow to wake.
const PATIENCE: Duration = Duration::from_micros(500);

/// The positions among the globals at which the two threads stand.
pub(super) struct Progress {
    /// The helper has begun on those before this.
    front: AtomicUsize,
    /// There is nothing to say of those from this on.
    back: AtomicUsize,
}

impl Progress {
    /// Checks globals from the end, until it meets the helper or finds what `is_shown`. `None` after an error.
    ///
    /// The checker must have found no such thing so far, because it would not say so twice.
    pub fn work_from_the_end(
        &self,
        checker: &mut Checker<'_>,
        rules: InterfaceRules,
        is_shown: impl Fn(&Diagnostic) -> bool,
    ) -> Option<()> {
        for position in checker.globals().rev().take_while(|&next| next >= self.front.load(Ordering::Relaxed)) {
            check_global(checker, position, rules);
            if checker.diagnostics.drain(..).any(|diagnostic| is_shown(&diagnostic)) {
                break;
            }
            self.back.store(position, Ordering::Relaxed);
        }
        checker.check_postponed_constraints();
        (!checker.diagnostics.iter().any(Diagnostic::is_error)).then_some(())
    }

    fn work_from_the_start(&self, checker: &mut Checker<'_>, rules: InterfaceRules) {
        for position in checker.globals().take_while(|&next| next < self.back.load(Ordering::Relaxed)) {
            self.front.store(position + 1, Ordering::Relaxed);
            check_global(checker, position, rules);
        }
        checker.check_beside_globals();
        check_inline_built_ins(checker, rules);
    }
}

fn check_global(checker: &mut Checker<'_>, position: usize, rules: InterfaceRules) {
    checker.check_global(position);
    check_placement(checker, position, rules);
}

/// Runs `work` beside the helper, and gives what the helper has to say. `None` if either fails or panics.
pub(super) fn beside(
    program: &Program<'_>,
    names: NameTable<'_>,
    options: &Options,
    work: impl FnOnce(&Progress) -> Option<()>,
) -> Option<Vec<Diagnostic>> {
    let progress = &Progress { front: AtomicUsize::new(0), back: AtomicUsize::new(usize::MAX) };
    let (mut said, home) = (None, cores::current());
    let report = &mut said;
    thread::scope(|scope| {
        let help = move || {
            cores::leave(home);
            *report = catch_unwind(AssertUnwindSafe(|| check(program, names, options, progress))).ok();
        };
        let helper = stack::spawn_on_large_stack(scope, help).ok()?;
        // The helper may start on this core, and has to run before it can leave.
        thread::yield_now();
        let worked = catch_unwind(AssertUnwindSafe(|| work(progress))).ok().flatten();
        if worked.is_none() {
            progress.back.store(0, Ordering::Relaxed);
        }
        let start = Instant::now();
        while !helper.is_finished() && start.elapsed() < PATIENCE {
            thread::yield_now();
        }
        worked
    })?;
    said.filter(|said| !said.iter().any(Diagnostic::is_error))
}

fn check(program: &Program<'_>, names: NameTable<'_>, options: &Options, progress: &Progress) -> Vec<Diagnostic> {
    let (arena, sources) = (Arena::new(), SourceMap::new(Path::new(""), library::TEXT));
    let names = Names::from_table(&arena, names);
    let frontend =
        Frontend::new(&arena, &names, &sources, library::is_generic).with_bodies(program.unparsed_bodies.as_ref());
    frontend.expect_bodies(Order::Forward);
    let mut checker = Checker::new(&frontend, program, options);
    progress.work_from_the_start(&mut checker, Dialect::new(options).interface);
    checker.diagnostics
}
