//! The program's allocator: free lists for small blocks, in front of the system's.
//!
//! A compile makes thousands of short lists, on which a general allocator spends a sixth of a small shader's time.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, UnsafeCell};
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Blocks have this size, or twice it and so on, as lists grow.
const SMALLEST: usize = 16;
const CLASSES: usize = 7;
const LARGEST: usize = SMALLEST << (CLASSES - 1);
/// How much of the region a thread claims at a time.
const CHUNK: usize = 32 << 10;
/// Once it is all claimed, the system supplies what the free lists cannot.
const REGION_SIZE: usize = 16 << 20;

#[repr(align(16))]
struct Region(UnsafeCell<MaybeUninit<[u8; REGION_SIZE]>>);

// SAFETY: `CLAIMED` gives each part to one thread.
unsafe impl Sync for Region {}

static REGION: Region = Region(UnsafeCell::new(MaybeUninit::uninit()));
static CLAIMED: AtomicUsize = AtomicUsize::new(0);

struct Blocks {
    /// By class. A free block starts with the address of the next.
    free: [Cell<*mut u8>; CLASSES],
    /// The offsets in the region of what is left of this thread's chunk.
    unused: Cell<(usize, usize)>,
}

thread_local! {
    static BLOCKS: Blocks =
        const { Blocks { free: [const { Cell::new(ptr::null_mut()) }; CLASSES], unused: Cell::new((0, 0)) } };
}

/// The allocator.
pub struct Pool;

// SAFETY: A block of the region is on one free list or has one user, and is as large as every size of its class.
// Layouts that need more alignment than the region's never get one.
unsafe impl GlobalAlloc for Pool {
    // Copies of these two at every use would be a tenth of the code that a compile maps.
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let is_small = layout.size() <= LARGEST && layout.align() <= SMALLEST;
        let block = is_small.then(|| BLOCKS.with(|blocks| blocks.take(class_of(layout.size())))).flatten();
        block.unwrap_or_else(|| unsafe { System.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !is_pooled(block) {
            return unsafe { System.dealloc(block, layout) };
        }
        let next = BLOCKS.with(|blocks| blocks.free[class_of(layout.size())].replace(block));
        unsafe { block.cast::<*mut u8>().write(next) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !is_pooled(block) {
            return unsafe { System.realloc(block, layout, size) };
        }
        if class_of(size) == class_of(layout.size()) {
            return block;
        }
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

impl Blocks {
    fn take(&self, class: usize) -> Option<*mut u8> {
        let block = self.free[class].get();
        if block.is_null() {
            return self.carve(SMALLEST << class);
        }
        // SAFETY: `dealloc` wrote the link, and nothing has used the block since.
        self.free[class].set(unsafe { block.cast::<*mut u8>().read() });
        Some(block)
    }

    fn carve(&self, size: usize) -> Option<*mut u8> {
        let (mut start, mut end) = self.unused.get();
        if end - start < size {
            let claim = |claimed| (claimed < REGION_SIZE).then_some(claimed + CHUNK);
            start = CLAIMED.try_update(Ordering::Relaxed, Ordering::Relaxed, claim).ok()?;
            end = start + CHUNK;
        }
        self.unused.set((start + size, end));
        Some(REGION.0.get().cast::<u8>().wrapping_add(start))
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(super) fn region_start() -> usize {
    REGION.0.get().addr()
}

fn class_of(size: usize) -> usize {
    ((size.max(SMALLEST) - 1).ilog2() + 1 - SMALLEST.ilog2()) as usize
}

fn is_pooled(block: *mut u8) -> bool {
    block.addr().wrapping_sub(REGION.0.get().addr()) < REGION_SIZE
}
