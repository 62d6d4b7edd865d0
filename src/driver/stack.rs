//! The phases recurse over trees whose depth is limited, but by more than a usual stack holds.

use crate::diagnostics::{LIMIT, Message};
use std::{panic, thread};

/// Only the pages that are touched cost anything.
pub(crate) const STACK_SIZE: usize = 512 << 20;

pub(crate) fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Message> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
        let worker =
            worker.map_err(|error| super::placeless_error(LIMIT, format!("cannot start a thread: {error}")))?;
        Ok(worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}
