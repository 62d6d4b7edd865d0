//! What the program does to start and allocate quickly, which a library may not do to its host.

mod pool;

pub use pool::Pool;

use crate::project::Job;

/// A guess at how much memory a compile will need.
pub(super) enum Size {
    Small,
    Large,
}

impl Size {
    /// It is headers and modules that make a shader large.
    pub fn of(jobs: &[Job]) -> Self {
        if jobs.iter().all(|job| job.options.include_folders.is_empty()) { Size::Small } else { Size::Large }
    }
}

cfg_select! {
    all(target_os = "linux", target_env = "gnu", any(target_arch = "x86_64", target_arch = "aarch64")) => {
        mod glibc;
        pub(super) use glibc::{keep_freed_memory, run_one_compile};
    }
    _ => {
        pub(super) fn keep_freed_memory() {}

        pub(super) fn run_one_compile<T: Send>(_: Size, work: impl FnOnce() -> T + Send) -> Result<T, crate::Message> {
            crate::driver::on_large_stack(work)
        }
    }
}
