//! The phases recurse over trees whose depth is limited, but by more than a usual stack holds.

use crate::diagnostics::{LIMIT, Message};
use std::panic;
use std::thread::{self, Scope, ScopedJoinHandle};

/// Only the pages that are touched cost anything.
pub(crate) const STACK_SIZE: usize = 512 << 20;

pub(crate) fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Message> {
    thread::scope(|scope| {
        Ok(spawn_on_large_stack(scope, work)?.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}

pub(crate) fn spawn_on_large_stack<'s, T: Send + 's>(
    scope: &'s Scope<'s, '_>,
    work: impl FnOnce() -> T + Send + 's,
) -> Result<ScopedJoinHandle<'s, T>, Message> {
    let worker = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
    worker.map_err(|error| super::placeless_error(LIMIT, format!("cannot start a thread: {error}")))
}
