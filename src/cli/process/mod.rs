//! What the program does to start and allocate quickly, which a library may not do to its host.

mod pool;

pub use pool::Pool;

/// A guess at how much a compile has to do.
pub(super) enum Size {
    Small,
    /// Worth a thread that prepares for it, and may run this errand too.
    Large {
        errand: Box<dyn FnOnce() + Send>,
    },
}

cfg_select! {
    all(target_os = "linux", target_env = "gnu", any(target_arch = "x86_64", target_arch = "aarch64")) => {
        mod glibc;
        pub(super) use glibc::{keep_freed_memory, run_one_compile};
    }
    _ => {
        pub(super) fn keep_freed_memory() {}

        pub(super) fn run_one_compile<T: Send>(size: Size, work: impl FnOnce() -> T + Send) -> Result<T, crate::Message> {
            if let Size::Large { errand } = size {
                crate::driver::cores::run_on_another(errand);
            }
            crate::driver::on_large_stack(work)
        }
    }
}
