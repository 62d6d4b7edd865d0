//! Places in the source.

/// Positions below this are in users' files.
pub(super) const FIRST_EXPANDED: u32 = 0x4000_0000;
/// Positions from here on are in the library, and those just below are in macro expansions.
pub(super) const FIRST_IN_LIBRARY: u32 = 0xf000_0000;

/// A range of positions in the one address space that all files and macro expansions of a compile share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Stands for no place, as in an error about the command line.
    pub const NONE: Span = Span { start: 0, end: 0 };

    /// From the start of this span to the end of a later one.
    pub fn to(self, later: Span) -> Span {
        Span { start: self.start, end: later.end }
    }

    pub fn is_library(self) -> bool {
        self.start >= FIRST_IN_LIBRARY
    }
}
