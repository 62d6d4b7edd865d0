//! A module as a C array, in the forms that `dxc -Fh` and `slangc -source-embed-style` give.

#[derive(Clone, Debug, Hash)]
pub(crate) struct Embedding {
    pub name: String,
    /// Of an element, in bytes: 1, 2, 4 or 8.
    pub element_size: usize,
    /// As slangc does: elements of `stdint.h` types, and a constant `NAME_sizeInBytes`.
    pub with_size: bool,
}

impl Embedding {
    pub(super) fn render(&self, words: &[u32]) -> String {
        let Embedding { name, element_size, with_size } = self;
        let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let element = |chunk: &[u8]| {
            let value = chunk.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
            format!(" {value:#0width$x},", width = 2 + 2 * element_size)
        };
        let line = |line: &[u8]| format!("   {}\n", line.chunks(*element_size).map(element).collect::<String>());
        let elements: String = bytes.chunks(if *element_size == 1 { 16 } else { 32 }).map(line).collect();
        if *with_size {
            let (bits, size) = (8 * element_size, bytes.len());
            format!("const uint{bits}_t {name}[] = {{\n{elements}}};\n\nconst size_t {name}_sizeInBytes = {size};\n")
        } else {
            format!("const unsigned char {name}[] = {{\n{elements}}};\n")
        }
    }
}
