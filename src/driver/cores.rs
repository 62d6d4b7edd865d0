//! Which of the processor's cores a thread runs on.
//!
//! Linux may leave a new thread on its parent's core for longer than a whole compile takes. Every call of `libc` here
//! is advice: where one fails, the compile is only slower.

cfg_select! {
    all(target_os = "linux", target_env = "gnu") => {
        pub(super) use linux::{are_several, current, leave};
        #[cfg(feature = "cli")]
        use linux::send_away;
    }
    _ => {
        pub(super) fn are_several() -> bool {
            std::thread::available_parallelism().is_ok_and(|count| count.get() > 1)
        }

        pub(super) fn current() -> Option<usize> {
            None
        }

        pub(super) fn leave(_core: Option<usize>) {}

        #[cfg(feature = "cli")]
        fn send_away(_thread: &std::thread::JoinHandle<()>) {}
    }
}

/// Starts work that nothing waits for, if there is another core for it.
#[cfg(feature = "cli")]
pub(crate) fn run_on_another(work: impl FnOnce() + Send + 'static) {
    if are_several()
        && let Ok(thread) = std::thread::Builder::new().spawn(work)
    {
        send_away(&thread);
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod linux {
    use libc::cpu_set_t;

    pub fn are_several() -> bool {
        // SAFETY: This only reads the set.
        allowed().is_none_or(|cores| unsafe { libc::CPU_COUNT(&cores) } > 1)
    }

    pub fn current() -> Option<usize> {
        // SAFETY: This touches no memory.
        let core = unsafe { libc::sched_getcpu() };
        (0..libc::CPU_SETSIZE).contains(&core).then_some(core as usize)
    }

    /// Moves this thread off a core, though not for good.
    pub fn leave(core: Option<usize>) {
        if core == current() {
            // SAFETY: This thread lives.
            unsafe { move_off_this_core(libc::pthread_self()) }
        }
    }

    /// The same for another thread.
    #[cfg(feature = "cli")]
    pub fn send_away(thread: &std::thread::JoinHandle<()>) {
        // SAFETY: The handle keeps the thread's id valid.
        unsafe { move_off_this_core(std::os::unix::thread::JoinHandleExt::as_pthread_t(thread)) }
    }

    /// # Safety
    ///
    /// The thread must not have been joined or detached.
    unsafe fn move_off_this_core(thread: libc::pthread_t) {
        let (Some(core), Some(all)) = (current(), allowed()) else { return };
        let mut others = all;
        // SAFETY: The sets have the size that is given, and are only read by the system.
        unsafe {
            libc::CPU_CLR(core, &mut others);
            libc::pthread_setaffinity_np(thread, size_of::<cpu_set_t>(), &others);
            libc::pthread_setaffinity_np(thread, size_of::<cpu_set_t>(), &all);
        }
    }

    fn allowed() -> Option<cpu_set_t> {
        // SAFETY: A set is plain bits, and has the size that is given.
        unsafe {
            let mut cores = std::mem::zeroed();
            (libc::sched_getaffinity(0, size_of::<cpu_set_t>(), &mut cores) == 0).then_some(cores)
        }
    }
}
