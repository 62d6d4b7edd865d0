//! Sets glibc's allocator up for a short-lived process, whose largest avoidable cost is page faults.
//!
//! Every call here is advice: where one fails, the program is only slower.

const HUGE_PAGE: usize = 2 << 20;
/// A small shader stays within this, and never pays for a huge page.
const SMALL_PAGES: usize = 768 << 10;
/// Address space; only what is touched takes memory.
const RESERVED: usize = 32 << 20;

/// Keeps freed memory for the next compile, instead of returning it and faulting it in again.
pub(super) fn prepare_for_many_compiles() {
    // SAFETY: These set thresholds, and touch no memory.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, RESERVED as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        libc::mallopt(libc::M_TOP_PAD, RESERVED as i32);
    }
}

/// Gives all threads one heap, which has huge pages beyond its first `SMALL_PAGES` bytes.
pub(super) fn prepare_for_one_compile() {
    prepare_for_many_compiles();
    // SAFETY: The blocks are never read or written, and the advice does not change what memory holds.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        // A block too large for the initial heap makes it grow, and shows where the free space starts.
        let probe = std::hint::black_box(libc::malloc(SMALL_PAGES));
        let (start, first_huge) = (probe.addr(), (probe.addr() + SMALL_PAGES).next_multiple_of(HUGE_PAGE));
        libc::madvise(probe.with_addr(first_huge), RESERVED - 2 * HUGE_PAGE, libc::MADV_HUGEPAGE);
        libc::free(probe);
        // Leaked, so that allocation goes on `SMALL_PAGES` before the first huge page.
        std::hint::black_box(libc::malloc(first_huge - SMALL_PAGES - start));
    }
}
