//! A list of instructions, as words.

use spirv::Op;

#[derive(Default)]
pub struct Section {
    pub words: Vec<u32>,
    /// The opcode of an instruction that has more words than its first can count.
    pub too_long: Option<u32>,
}

impl Section {
    pub fn push(&mut self, op: Op, operands: &[u32]) {
        self.push_any(op as u32, operands);
    }

    pub fn push_any(&mut self, opcode: u32, operands: &[u32]) {
        if operands.len() >= u16::MAX.into() {
            self.too_long = Some(opcode);
        }
        self.words.push((operands.len() as u32 + 1) << 16 | opcode);
        self.words.extend_from_slice(operands);
    }

    pub fn push_with_string(&mut self, op: Op, before: &[u32], text: &str, after: &[u32]) {
        let operands: Vec<u32> =
            before.iter().copied().chain(string_words(text)).chain(after.iter().copied()).collect();
        self.push(op, &operands);
    }
}

/// UTF-8, ended and padded by zeros.
pub fn string_words(text: &str) -> impl Iterator<Item = u32> {
    // A string ends at its first zero, as in C; more words would make the instruction invalid.
    let text = text.split_once('\0').map_or(text, |(before, _)| before);
    let (whole, rest) = text.as_bytes().as_chunks::<4>();
    let mut last = [0; 4];
    last[..rest.len()].copy_from_slice(rest);
    whole.iter().copied().chain([last]).map(u32::from_le_bytes)
}
