//! Prints a module as text that `spirv-as` reads back.

use super::debug::DEBUG_INSTRUCTION_SET;
use crate::ir::grammar::{Entry, Kind, Shape, Shapes};
use rustc_hash::FxHashMap;
use spirv::Op;

const HEADER_WORDS: usize = 5;

/// What an id is known to be, where that decides how a literal reads.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Integer { width: u32, is_signed: bool },
    Float { width: u32 },
    InstructionSet(Kind),
}

/// The text of a module that this compiler wrote.
pub fn disassemble(words: &[u32]) -> String {
    let version = words[1].to_be_bytes();
    let mut text = format!("; SPIR-V\n; Version: {}.{}\n; Bound: {}\n", version[1], version[2], words[3]);
    let mut printer = Printer { meanings: FxHashMap::default() };
    let mut rest = &words[HEADER_WORDS..];
    while let Some(&first) = rest.first() {
        let (instruction, later) = rest.split_at((first >> 16).max(1) as usize);
        text += &printer.instruction(first & 0xffff, &instruction[1..]);
        text.push('\n');
        rest = later;
    }
    text
}

struct Printer {
    /// For number types and instruction sets; a value has the meaning of its type.
    meanings: FxHashMap<u32, Meaning>,
}

impl Printer {
    fn instruction(&mut self, opcode: u32, mut words: &[u32]) -> String {
        let Some(entry) = Kind::Opcode.entry(opcode) else {
            let raw = words.iter().map(|word| format!(" !{word}")).collect::<String>();
            return format!("{:15}!{}{raw}", "", (words.len() as u32 + 1) << 16 | opcode);
        };
        let mut take = |shape| if entry.has(shape) { words.split_off_first().copied() } else { None };
        let (ty, result) = (take(Shape::ResultType), take(Shape::Result));
        let operands = self.operands(entry, ty, words);
        let meaning = match (Op::from_u32(opcode), words) {
            (Some(Op::TypeInt), &[width, sign]) => Some(Meaning::Integer { width, is_signed: sign != 0 }),
            (Some(Op::TypeFloat), &[width, ..]) => Some(Meaning::Float { width }),
            (Some(Op::ExtInstImport), _) => match operands[0].trim_matches('"') {
                "GLSL.std.450" => Some(Meaning::InstructionSet(Kind::Glsl)),
                DEBUG_INSTRUCTION_SET => Some(Meaning::InstructionSet(Kind::DebugInfo)),
                _ => None,
            },
            _ => ty.and_then(|ty| self.meanings.get(&ty).copied()),
        };
        self.meanings.extend(result.zip(meaning));
        let result = result.map_or(String::new(), |id| format!("%{id} ="));
        let parts: Vec<String> =
            [entry.name().into()].into_iter().chain(ty.map(|id| format!("%{id}"))).chain(operands).collect();
        format!("{result:>14} {}", parts.join(" "))
    }

    fn operands(&self, entry: &Entry, ty: Option<u32>, words: &[u32]) -> Vec<String> {
        let meaning = |id: u32| self.meanings.get(&id).copied();
        let ids = |words: &[u32]| words.iter().map(|id| format!("%{id}")).collect::<Vec<_>>();
        match (Op::from_u32(entry.number), words) {
            (Some(Op::Constant | Op::SpecConstant), _) => vec![number(ty.and_then(meaning), words)],
            (Some(Op::Switch), &[selector, default, ref cases @ ..]) => {
                let length = if matches!(meaning(selector), Some(Meaning::Integer { width: 64, .. })) { 2 } else { 1 };
                let case = |case: &[u32]| format!("{} %{}", number(meaning(selector), &case[..length]), case[length]);
                ids(&[selector, default]).into_iter().chain(cases.chunks_exact(length + 1).map(case)).collect()
            }
            (Some(Op::ExtInst), &[set, number, ref rest @ ..]) => {
                let name =
                    if let Some(Meaning::InstructionSet(kind)) = meaning(set) { kind.entry(number) } else { None };
                [vec![format!("%{set}"), name.map_or(number.to_string(), |entry| entry.name().into())], ids(rest)]
                    .concat()
            }
            (Some(Op::SpecConstantOp), &[opcode, ref rest @ ..]) if let Some(inner) = Kind::Opcode.entry(opcode) => {
                [vec![inner.name()["Op".len()..].into()], by_grammar(inner, rest)].concat()
            }
            _ => by_grammar(entry, words),
        }
    }
}

fn by_grammar(entry: &Entry, mut words: &[u32]) -> Vec<String> {
    let (mut shapes, mut operands) = (Shapes::new(entry.operands()), Vec::new());
    while let Some(&word) = words.first() {
        let mut length = 1;
        operands.push(match shapes.peek() {
            Some(Shape::String) => {
                let bytes: Vec<u8> =
                    words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
                length = words.len().min(bytes.len() / 4 + 1);
                format!("\"{}\"", String::from_utf8_lossy(&bytes).replace('\\', "\\\\").replace('"', "\\\""))
            }
            Some(Shape::Enumerant(kind)) if kind.entries(word).next().is_some() => {
                kind.entries(word).map(Entry::name).collect::<Vec<_>>().join("|")
            }
            Some(Shape::Word) => word.to_string(),
            Some(Shape::Enumerant(_)) | None => format!("!{word}"),
            Some(_) => format!("%{word}"),
        });
        shapes.advance(word);
        words = &words[length..];
    }
    operands
}

fn number(meaning: Option<Meaning>, words: &[u32]) -> String {
    let bits = words.iter().rev().fold(0, |high: u64, &word| high << 32 | u64::from(word));
    match meaning {
        Some(Meaning::Integer { width: 64, is_signed: true }) => (bits as i64).to_string(),
        Some(Meaning::Integer { is_signed: true, .. }) => (bits as i32).to_string(),
        Some(Meaning::Float { width }) => {
            let text = match width {
                16 => format!("{:?}", half::f16::from_bits(bits as u16).to_f64()),
                32 => format!("{:?}", f32::from_bits(bits as u32)),
                _ => format!("{:?}", f64::from_bits(bits)),
            };
            // Infinity and NaN have no decimal form.
            if text.parse().is_ok_and(f64::is_finite) {
                text
            } else {
                words.iter().map(|word| format!("!{word:#x}")).collect::<Vec<_>>().join(" ")
            }
        }
        _ => bits.to_string(),
    }
}
