//! SPIR-V's instruction grammar: the names, operands and requirements of opcodes and enumerants.

include!(concat!(env!("OUT_DIR"), "/grammar.rs"));

/// An instruction, an enumerant, or one bit of a mask.
pub struct Entry {
    pub kind: Kind,
    pub number: u32,
    name: Run,
    extensions: Run,
    operands: Run,
    capabilities: Run,
}

/// A start and a length in one of the tables.
#[derive(Clone, Copy)]
struct Run(u16, u16);

impl Run {
    fn range(self) -> std::ops::Range<usize> {
        usize::from(self.0)..usize::from(self.0) + usize::from(self.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub shape: Shape,
    pub count: Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    ResultType,
    Result,
    Id,
    /// The id of a constant that holds a `Scope`.
    Scope,
    /// The id of a constant that holds `MemorySemantics`.
    Semantics,
    Word,
    String,
    Enumerant(Kind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    One,
    ZeroOrOne,
    ZeroOrMore,
}

impl Entry {
    /// An opcode's name begins with `Op`.
    pub fn name(&self) -> &'static str {
        &STRINGS[self.name.range()]
    }

    /// An instruction's operands, or those that follow an enumerant.
    pub fn operands(&self) -> &'static [Operand] {
        &OPERANDS[self.operands.range()]
    }

    /// The capabilities of which it needs one. For a capability, those that it implies.
    pub fn capabilities(&self) -> &'static [u32] {
        &CAPABILITIES[self.capabilities.range()]
    }

    /// The extensions of which it needs one, unless the version of SPIR-V has absorbed that.
    pub fn extensions(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        STRINGS[self.extensions.range()].split_ascii_whitespace()
    }

    pub fn has_requirements(&self) -> bool {
        self.capabilities.1 != 0 || self.extensions.1 != 0
    }

    pub fn has(&self, shape: Shape) -> bool {
        self.operands().iter().take(2).any(|operand| operand.shape == shape)
    }
}

impl Kind {
    pub fn is_mask(self) -> bool {
        MASKS.contains(&self)
    }

    #[inline]
    pub fn entry(self, number: u32) -> Option<&'static Entry> {
        match COMMON_OPCODES.get(number as usize).filter(|_| self == Kind::Opcode) {
            Some(&position) => ENTRIES.get(usize::from(position)),
            None => self.search(number),
        }
    }

    fn search(self, number: u32) -> Option<&'static Entry> {
        let index = ENTRIES.binary_search_by_key(&(self, number), |entry| (entry.kind, entry.number)).ok()?;
        Some(&ENTRIES[index])
    }

    /// The entry of a value, or those of a mask's bits from the lowest up.
    pub fn entries(self, word: u32) -> impl Iterator<Item = &'static Entry> {
        let (whole, mut bits) = if self.is_mask() && word != 0 { (None, word) } else { (Some(word), 0) };
        let lowest_bit = move || {
            let bit = bits & bits.wrapping_neg();
            bits ^= bit;
            (bit != 0).then_some(bit)
        };
        whole.into_iter().chain(std::iter::from_fn(lowest_bit)).filter_map(move |number| self.entry(number))
    }

    /// Finds an entry by its name, or by the one that it had with another vendor's suffix.
    pub fn named(self, name: &str) -> Option<&'static Entry> {
        const SUFFIXES: [&str; 5] = ["", "KHR", "EXT", "NV", "GOOGLE"];
        let exactly = |name: &str| all_named(name).find(|entry| entry.kind == self);
        exactly(name).or_else(|| {
            let stem = SUFFIXES[1..].iter().find_map(|suffix| name.strip_suffix(suffix))?;
            SUFFIXES.iter().find_map(|suffix| exactly(&format!("{stem}{suffix}")))
        })
    }
}

/// The entries of any kind that have exactly this name.
pub fn all_named(name: &str) -> impl Iterator<Item = &'static Entry> {
    let entry = |&index: &u16| &ENTRIES[usize::from(index)];
    let first = BY_NAME.partition_point(|index| entry(index).name() < name);
    BY_NAME[first..].iter().map(entry).take_while(move |entry| entry.name() == name)
}

/// Walks the shapes of an instruction's operands, less its result and type. An enumerant may bring more.
pub struct Shapes {
    /// The operands still to come, the next one last.
    pending: smallvec::SmallVec<[Operand; 12]>,
}

impl Shapes {
    pub fn new(operands: &[Operand]) -> Self {
        let is_input = |operand: &Operand| !matches!(operand.shape, Shape::ResultType | Shape::Result);
        Shapes { pending: operands.iter().rev().copied().filter(is_input).collect() }
    }

    pub fn peek(&self) -> Option<Shape> {
        self.pending.last().map(|operand| operand.shape)
    }

    /// Whether the instruction may end here.
    pub fn is_complete(&self) -> bool {
        self.pending.last().is_none_or(|operand| operand.count != Count::One)
    }

    /// Passes one operand, whose word matters if it is an enumerant.
    pub fn advance(&mut self, word: u32) {
        let Some(&operand) = self.pending.last() else { return };
        if operand.count != Count::ZeroOrMore {
            self.pending.pop();
        }
        if let Shape::Enumerant(kind) = operand.shape {
            let end = self.pending.len();
            self.pending.extend(kind.entries(word).flat_map(|entry| entry.operands().iter().copied()));
            self.pending[end..].reverse();
        }
    }
}
