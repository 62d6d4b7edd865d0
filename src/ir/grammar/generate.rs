//! Run by `build.rs`: turns `rspirv`'s grammar into sorted tables that hold no pointers, and so cost nothing at start-up.

use rspirv::binary::Disassemble;
use rspirv::dr::Operand;
use rspirv::grammar::{
    GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE, LogicalOperand,
    NONSEMANTIC_SHADER_DEBUGINFO_100_INSTRUCTION_TABLE,
};
use rspirv::spirv::{self, Capability};
use std::error::Error;
use std::fmt::Write;
use std::path::Path;

/// No enumerant has a larger number.
const LARGEST_ENUMERANT: u32 = 8191;

/// The opcodes below this, which no extension added, are found without a search.
const COMMON_OPCODES: u32 = 404;

/// An instruction or an enumerant.
struct Row {
    kind: &'static str,
    number: u32,
    name: String,
    operands: Vec<LogicalOperand>,
    capabilities: Vec<Capability>,
    extensions: Vec<&'static str>,
}

pub fn generate(output: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=src/ir/grammar/generate.rs");
    let mut rows = instructions();
    let masks = enumerants(&mut rows);
    rows.sort_by_key(|row| (row.kind, row.number));
    let mut text = String::new();
    write_kinds(&mut text, &rows, &masks)?;
    write_rows(&mut text, &rows)?;
    Ok(std::fs::write(output.join("grammar.rs"), text)?)
}

fn instructions() -> Vec<Row> {
    macro_rules! rows {
        ($kind:literal, $table:ident, $prefix:literal) => {
            $table.iter().map(|instruction| Row {
                kind: $kind,
                number: instruction.opcode.into(),
                name: format!("{}{}", $prefix, instruction.opname),
                operands: instruction.operands.to_vec(),
                capabilities: instruction.capabilities.to_vec(),
                extensions: instruction.extensions.to_vec(),
            })
        };
    }
    let debug = rows!("DebugInfo", NONSEMANTIC_SHADER_DEBUGINFO_100_INSTRUCTION_TABLE, "");
    let debug = debug.map(|row| Row { operands: Vec::new(), ..row });
    rows!("Opcode", INSTRUCTION_TABLE, "Op")
        .chain(rows!("Glsl", GLSL_STD_450_INSTRUCTION_TABLE, ""))
        .chain(debug)
        .collect()
}

/// Adds a row for each enumerant and for each bit of a mask, and returns the kinds that are masks.
fn enumerants(rows: &mut Vec<Row>) -> Vec<&'static str> {
    let mut add = |kind, number, operand: Operand| {
        let (operands, capabilities) = (operand.additional_operands(), operand.required_capabilities());
        let name = enumerant_name(&operand);
        rows.push(Row { kind, number, name, operands, capabilities, extensions: operand.required_extensions() });
    };
    macro_rules! values {
        ($($kind:ident)*) => {$(
            for value in (0..=LARGEST_ENUMERANT).filter_map(spirv::$kind::from_u32) {
                add(stringify!($kind), value as u32, Operand::$kind(value));
            }
        )*};
    }
    macro_rules! masks {
        ($($kind:ident)*) => {{
            $(for mask in (0..32).map(|bit| 1 << bit).chain([0]).filter_map(spirv::$kind::from_bits) {
                add(stringify!($kind), mask.bits(), Operand::$kind(mask));
            })*
            vec![$(stringify!($kind)),*]
        }};
    }
    values! {
        SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim ImageFormat
        FPRoundingMode LinkageType AccessQualifier FunctionParameterAttribute Decoration BuiltIn Scope GroupOperation
        Capability RayQueryIntersection RayQueryCommittedIntersectionType RayQueryCandidateIntersectionType
        PackedVectorFormat CooperativeMatrixLayout CooperativeMatrixUse TensorClampMode FPEncoding
        CooperativeVectorMatrixLayout ComponentType
    }
    masks! {
        ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemorySemantics MemoryAccess RayFlags
        CooperativeMatrixOperands CooperativeMatrixReduce TensorAddressingOperands RawAccessChainOperands
    }
}

/// `rspirv` spells the bits of its newer masks only as Rust does, as in `Kind(Kind(TENSOR_VIEW))`.
fn enumerant_name(operand: &Operand) -> String {
    let text = operand.disassemble();
    let Some((_, constant)) = text.trim_end_matches(')').rsplit_once('(') else { return text };
    let capitalized = |word: &str| word.chars().take(1).chain(word.to_lowercase().chars().skip(1)).collect::<String>();
    if constant == "0x0" { "None".to_owned() } else { constant.split('_').map(capitalized).collect() }
}

fn write_kinds(text: &mut String, rows: &[Row], masks: &[&str]) -> std::fmt::Result {
    let mut kinds: Vec<&str> = rows.iter().map(|row| row.kind).collect();
    kinds.dedup();
    writeln!(text, "/// A set of named numbers: the opcodes, an extended instruction set, or an enumeration.")?;
    writeln!(text, "#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]")?;
    writeln!(text, "pub enum Kind {{ {} }}", kinds.join(", "))?;
    let masks: Vec<String> = masks.iter().map(|kind| format!("Kind::{kind}")).collect();
    writeln!(text, "const MASKS: [Kind; {}] = [{}];", masks.len(), masks.join(", "))
}

/// The `Shape` of an operand.
fn shape(operand: &LogicalOperand, rows: &[Row]) -> String {
    let kind = format!("{:?}", operand.kind);
    match kind.as_str() {
        "IdResultType" => "ResultType".into(),
        "IdResult" => "Result".into(),
        "IdRef" | "PairIdRefIdRef" => "Id".into(),
        "IdScope" => "Scope".into(),
        "IdMemorySemantics" => "Semantics".into(),
        "LiteralString" => "String".into(),
        _ if rows.iter().any(|row| row.kind == kind) => format!("Enumerant(Kind::{kind})"),
        _ => "Word".into(),
    }
}

fn write_rows(text: &mut String, rows: &[Row]) -> std::fmt::Result {
    let (mut strings, mut operands, mut capabilities) = (String::new(), Vec::new(), Vec::new());
    writeln!(text, "static ENTRIES: [Entry; {}] = [", rows.len())?;
    for row in rows {
        let mut run_of = |string: &str| {
            let start = strings.find(string).unwrap_or_else(|| (strings.len(), strings.push_str(string)).0);
            format!("Run({start}, {})", string.len())
        };
        writeln!(
            text,
            "Entry {{ kind: Kind::{}, number: {}, name: {}, extensions: {}, operands: Run({}, {}), capabilities: Run({}, {}) }},",
            row.kind,
            row.number,
            run_of(&row.name),
            run_of(&row.extensions.join(" ")),
            operands.len(),
            row.operands.len(),
            capabilities.len(),
            row.capabilities.len(),
        )?;
        operands.extend(row.operands.iter().map(|operand| {
            format!("Operand {{ shape: Shape::{}, count: Count::{:?} }}", shape(operand, rows), operand.quantifier)
        }));
        capabilities.extend(row.capabilities.iter().map(|&capability| capability as u32));
    }
    let position =
        |number| rows.iter().position(|row| (row.kind, row.number) == ("Opcode", number)).unwrap_or(rows.len());
    let common: Vec<usize> = (0..COMMON_OPCODES).map(position).collect();
    let mut by_name: Vec<usize> = (0..rows.len()).collect();
    by_name.sort_by_key(|&index| (&rows[index].name, rows[index].kind));
    writeln!(text, "];\nconst STRINGS: &str = {strings:?};")?;
    writeln!(text, "static OPERANDS: [Operand; {}] = [{}];", operands.len(), operands.join(",\n"))?;
    writeln!(text, "static CAPABILITIES: [u32; {}] = {capabilities:?};", capabilities.len())?;
    writeln!(text, "static COMMON_OPCODES: [u16; {COMMON_OPCODES}] = {common:?};")?;
    writeln!(text, "static BY_NAME: [u16; {}] = {by_name:?};", by_name.len())
}
