//! What the program does to start and allocate quickly, which a library may not do to its host.

mod pool;

pub use pool::Pool;

cfg_select! {
    all(target_os = "linux", target_env = "gnu", any(target_arch = "x86_64", target_arch = "aarch64")) => {
        mod glibc;
        pub(super) use glibc::{keep_freed_memory, run_one_compile};
    }
    _ => {
        pub(super) use crate::driver::on_large_stack as run_one_compile;
        pub(super) fn keep_freed_memory() {}
    }
}
