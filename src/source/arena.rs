//! Memory for what lives as long as a compile, and needs no dropping.

use bumpalo::Bump;

/// Chunks that went on doubling would leave megabytes unused, which huge pages would make resident.
const CHUNK: usize = 64 << 10;

pub struct Arena(Bump);

impl Arena {
    pub fn new() -> Self {
        Arena(Bump::with_capacity(CHUNK / 2))
    }

    /// For one that may never be used.
    pub fn empty() -> Self {
        Arena(Bump::new())
    }

    #[inline]
    pub fn alloc<T>(&self, value: T) -> &mut T {
        self.with_room_for::<T>(1).alloc(value)
    }

    #[inline]
    pub fn alloc_slice_copy<T: Copy>(&self, values: &[T]) -> &[T] {
        // Copying one item takes less than a call of `memcpy`.
        match *values {
            [] => &[],
            [only] => std::slice::from_ref(self.alloc(only)),
            _ => self.with_room_for::<T>(values.len()).alloc_slice_copy(values),
        }
    }

    pub fn alloc_slice_fill_with<T>(&self, length: usize, item: impl FnMut(usize) -> T) -> &[T] {
        self.with_room_for::<T>(length).alloc_slice_fill_with(length, item)
    }

    pub fn alloc_slice_fill_iter<T>(&self, items: impl ExactSizeIterator<Item = T>) -> &[T] {
        self.with_room_for::<T>(items.len()).alloc_slice_fill_iter(items)
    }

    pub fn alloc_str(&self, text: &str) -> &str {
        self.with_room_for::<u8>(text.len()).alloc_str(text)
    }

    pub fn used_bytes(&self) -> usize {
        self.0.allocated_bytes() - self.0.chunk_capacity()
    }

    pub fn reset(&mut self) {
        self.0.reset();
    }

    #[inline]
    fn with_room_for<T>(&self, count: usize) -> &Bump {
        let bytes = count * size_of::<T>() + align_of::<T>();
        if self.0.chunk_capacity() < bytes {
            self.allow_chunk(bytes);
        }
        &self.0
    }

    /// `Bump` halves its next chunk until that fits under the limit.
    #[cold]
    fn allow_chunk(&self, bytes: usize) {
        self.0.set_allocation_limit(Some(self.0.allocated_bytes() + CHUNK + 4 * bytes));
    }
}
