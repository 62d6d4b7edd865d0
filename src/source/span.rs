//! Places in the source.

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
}
