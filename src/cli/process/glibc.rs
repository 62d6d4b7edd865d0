//! Sets glibc's heap and the stack up for a short-lived process, whose largest avoidable cost is page faults.
//!
//! Every call of `libc` here is advice: where one fails, the program is only slower.

use crate::diagnostics::Message;
use crate::driver;
use corosensei::stack::DefaultStack;

const HUGE_PAGE: usize = 2 << 20;
/// Most small shaders stay within this. A huge page takes 2 MiB, but no longer to map than 30 small ones.
const SMALL_PAGES: usize = 192 << 10;
/// What even the smallest shader touches. One call maps it sooner than a fault for each page.
const CERTAIN_PAGES: usize = 128 << 10;
/// Address space; only what is touched takes memory.
const RESERVED: usize = 256 << 20;
/// The largest block that glibc agrees to take from its heap.
const LARGEST_BLOCK: i32 = 32 << 20;

/// Memory that went back to the system would have to be faulted in again.
pub(in crate::cli) fn keep_freed_memory() {
    // SAFETY: These set thresholds, and touch no memory.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_BLOCK);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        libc::mallopt(libc::M_TOP_PAD, RESERVED as i32);
    }
}

/// Runs the work on a large stack. Switching to one is quicker than starting a thread that has one.
pub(in crate::cli) fn run_one_compile<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Message> {
    advise_huge_pages();
    match DefaultStack::new(driver::stack::STACK_SIZE) {
        Ok(stack) => Ok(corosensei::on_stack(stack, work)),
        Err(_) => driver::on_large_stack(work),
    }
}

/// Gives all threads one heap, with huge pages beyond its next `SMALL_PAGES` bytes.
fn advise_huge_pages() {
    // SAFETY: The blocks are never read or written, and no advice changes what memory holds.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        // A block too large for the initial heap makes it grow, and shows where the free space starts.
        let probe = std::hint::black_box(libc::malloc(SMALL_PAGES));
        let (start, first_huge) = (probe.addr(), (probe.addr() + SMALL_PAGES).next_multiple_of(HUGE_PAGE));
        libc::madvise(probe.with_addr(first_huge), RESERVED - 2 * HUGE_PAGE, libc::MADV_HUGEPAGE);
        libc::madvise(probe.with_addr(first_huge - SMALL_PAGES), CERTAIN_PAGES, libc::MADV_POPULATE_WRITE);
        libc::free(probe);
        // Leaked, so that allocation goes on `SMALL_PAGES` before the first huge page.
        std::hint::black_box(libc::malloc(first_huge - SMALL_PAGES - start));
    }
}
