//! Sets glibc's heap and the stack up for a short-lived process, whose largest avoidable cost is page faults.
//!
//! Every call of `libc` here is advice: where one fails, the program is only slower.

use super::{Size, pool};
use crate::diagnostics::Message;
use crate::driver::{self, cores};
use crate::{library, lower};
use corosensei::stack::{DefaultStack, Stack};
use libc::{MADV_POPULATE_READ, MADV_POPULATE_WRITE};
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::ffi::{c_int, c_void};
use std::{io, ptr, slice};

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;
/// Most small shaders stay within this. A huge page takes 2 MiB, but no longer to map than 30 small ones.
const SMALL_PAGES: usize = 192 << 10;
/// What even the smallest shader touches. One call maps it sooner than a fault for each page.
const CERTAIN_PAGES: usize = 128 << 10;
/// What a large compile touches of the pool and of its stack.
const POOL_PAGES: usize = 160 << 10;
const STACK_PAGES: usize = 48 << 10;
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
pub(in crate::cli) fn run_one_compile<T: Send>(size: Size, work: impl FnOnce() -> T + Send) -> Result<T, Message> {
    thread_local! {
        /// Never dropped: the end of the process unmaps it sooner.
        static STACK: RefCell<ManuallyDrop<io::Result<DefaultStack>>> =
            RefCell::new(ManuallyDrop::new(DefaultStack::new(driver::stack::STACK_SIZE)));
    }
    STACK.with_borrow_mut(|stack| {
        let Ok(stack) = &mut **stack else { return driver::on_large_stack(work) };
        match size {
            Size::Small => map_pages(advise_huge_pages(SMALL_PAGES), CERTAIN_PAGES, MADV_POPULATE_WRITE),
            Size::Large { errand } => prepare_on_another_core(stack.base().get(), errand),
        }
        Ok(corosensei::on_stack(stack, work))
    })
}

/// Takes the compile's page faults for it, in the order in which it would meet them.
fn prepare_on_another_core(stack_end: usize, errand: Box<dyn FnOnce() + Send>) {
    // The thread starts from a small page, so that two huge ones are mapped at once.
    let first_huge = advise_huge_pages(PAGE) + PAGE;
    cores::run_on_another(move || {
        map_pages(first_huge + HUGE_PAGE, HUGE_PAGE, MADV_POPULATE_WRITE);
        errand();
        map_segment_of((lower::lower as *const ()).addr());
        map_segment_of(library::TEXT.as_ptr().addr());
        map_pages(pool::region_start(), POOL_PAGES, MADV_POPULATE_WRITE);
        map_pages(stack_end - STACK_PAGES, STACK_PAGES, MADV_POPULATE_WRITE);
    });
    // Left to `malloc`, this fault would hold the lock that the thread needs to start.
    map_pages(first_huge, HUGE_PAGE, MADV_POPULATE_WRITE);
}

/// Gives all threads one heap, with huge pages beyond its next `small` bytes. Returns the address of those.
fn advise_huge_pages(small: usize) -> usize {
    // SAFETY: The blocks are never read or written, and no advice changes what memory holds.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        // A block too large for the initial heap makes it grow, and shows where the free space starts.
        let probe = std::hint::black_box(libc::malloc(SMALL_PAGES));
        let (start, first_huge) = (probe.addr(), (probe.addr() + SMALL_PAGES).next_multiple_of(HUGE_PAGE));
        libc::madvise(probe.with_addr(first_huge), RESERVED - 2 * HUGE_PAGE, libc::MADV_HUGEPAGE);
        libc::free(probe);
        // Leaked, so that allocation goes on after it.
        std::hint::black_box(libc::malloc(first_huge - small - start));
        first_huge - small
    }
}

fn map_pages(address: usize, length: usize, advice: c_int) {
    // SAFETY: This advice does not change what memory holds.
    unsafe { libc::madvise(ptr::without_provenance_mut(address / PAGE * PAGE), length, advice) };
}

/// Maps the part of the program's file that holds this address, which would take a fault for each 64 KiB.
fn map_segment_of(address: usize) {
    unsafe extern "C" fn visit(object: *mut libc::dl_phdr_info, _: usize, sought: *mut c_void) -> c_int {
        // SAFETY: The loader describes an object that stays loaded.
        unsafe {
            for header in slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into()) {
                let (start, length) = (((*object).dlpi_addr + header.p_vaddr) as usize, header.p_memsz as usize);
                if header.p_type == libc::PT_LOAD && (start..start + length).contains(&sought.addr()) {
                    map_pages(start, length, MADV_POPULATE_READ);
                }
            }
        }
        0
    }
    // SAFETY: `visit` takes the pointer as a number.
    unsafe { libc::dl_iterate_phdr(Some(visit), ptr::without_provenance_mut(address)) };
}
