//! A lone compile shares a large file between two threads, and `compile_each` does not. Nothing may show which it was.

use crate::storing;
use shaderc_rs::{Compiler, Language, MemoryFiles, Options};

const FUNCTIONS: usize = 400;

/// The codes of the messages, having checked that both ways give the same messages and the same module.
fn codes(language: Language, source: &str) -> Vec<&'static str> {
    let compiler = Compiler::new(MemoryFiles::default().with("a", source));
    let options = Options::new(language);
    let results = [compiler.compile("a", &options), compiler.compile_each([("a", &options)]).remove(0)];
    let [alone, in_session] = results.map(|result| match result {
        Ok(output) => (output.words, output.warnings),
        Err(error) => (Vec::new(), error.messages),
    });
    assert_eq!(alone, in_session);
    alone.1.iter().map(|message| message.code).collect()
}

/// Functions `f0` and up, with each of the extra declarations before the function of its number.
fn padded(extras: &[(usize, &str)]) -> String {
    let function = |number| {
        let extra: String = extras.iter().filter(|extra| extra.0 == number).map(|extra| extra.1).collect();
        format!("{extra}\nuint f{number}(uint x) {{ if (x > {number}) {{ x ^= x >> 3; }} return x * 7 + 1; }}\n")
    };
    (0..FUNCTIONS).map(function).collect()
}

#[test]
fn a_fault_is_found_wherever_it_stands_and_whether_or_not_it_is_reached() {
    for (declaration, expected) in [
        ("uint g(uint x) { x += 5; return x; }", &[][..]),
        ("uint g(uint x) { [[never::seen]] uint y = 5; return y; }", &[]),
        ("uint g(uint x) { uint2 y = x.xxx; return y.x; }", &["W0301"]),
        ("uint g(uint x) { x += ; }", &["E0201"]),
        ("uint g(uint x) { return 0x; }", &["E0203"]),
        ("uint g(uint x) { return y; }", &["E0301"]),
        ("template <typename T> T g(T x) { return x +; }", &["E0201"]),
        ("struct S { S s; }; uint g(uint x) { S s = (S)x; return x; }", &["E0313"]),
        ("Texture2D t : register(u0); uint g(uint x) { return x; }", &["E0501"]),
    ] {
        for place in [0, FUNCTIONS / 2, FUNCTIONS - 1] {
            for value in ["f7(data[1])", "g(data[1])"] {
                let source = padded(&[(place, declaration)]) + &storing(value);
                assert_eq!(codes(Language::Hlsl, &source), expected, "{declaration} at {place} with {value}");
            }
        }
    }
}

#[test]
fn warnings_come_once_and_in_order() {
    let extras = [
        (0, "uint fold() { uint2 y = uint3(1, 2, 3); return y.x; }"),
        (10, "uint early(uint x) { [unroll] if (x > 1) { x = 2; } return x; }"),
        (200, "static const uint FOLDED = fold();"),
        (390, "uint late(uint x) { [unroll] if (x > 1) { x = 2; } return FOLDED + fold(); }"),
    ];
    for value in ["f7(data[1])", "late(data[1])"] {
        assert_eq!(codes(Language::Hlsl, &(padded(&extras) + &storing(value))), ["W0301", "W0306", "W0306"]);
    }
}

#[test]
fn built_ins_that_clash_are_found_from_end_to_end() {
    let extras = [
        (0, "[[vk::ext_builtin_input(24)]] static const uint3 read;"),
        (FUNCTIONS - 1, "[[vk::ext_builtin_output(24)]] static uint3 written;"),
    ];
    assert_eq!(codes(Language::Hlsl, &(padded(&extras) + &storing("1"))), ["E0508"]);
}

#[test]
fn a_pragma_holds_inside_the_bodies_after_it() {
    let declarations = "
        ByteAddressBuffer bytes;
        #pragma pack_matrix(row_major)
        uint first() {
            struct Rows { uint2x2 m; };
            #pragma pack_matrix(column_major)
            struct Columns { uint2x2 m; };
            return bytes.Load<Rows>(0).m[0][1] + bytes.Load<Columns>(16).m[0][1];
        }
        #pragma pack_matrix(row_major)
        uint second() { struct Rows { uint2x2 m; }; return bytes.Load<Rows>(32).m[0][1]; }";
    assert_eq!(codes(Language::Hlsl, &(padded(&[(200, declarations)]) + &storing("first() + second()"))), [""; 0]);
}

#[test]
fn what_unreached_code_instantiates_does_not_order_statics() {
    let declarations = "
        template <int N> struct Counter { static uint count; };
        template <int N> uint Counter<N>::count = N;
        uint unreached() { return Counter<2>::count + Counter<1>::count; }
        uint sum(uint n) { while (n-- > 0) { Counter<1>::count += Counter<2>::count++; } return Counter<1>::count; }";
    assert_eq!(codes(Language::Hlsl, &(padded(&[(0, declarations)]) + &storing("sum(data[1])"))), [""; 0]);
}

#[test]
fn what_unreached_code_mentions_does_not_order_a_product() {
    let declarations = "
        [vk::constant_id(0)] const int A = 2;
        [vk::constant_id(1)] const int B = 3;
        uint unreached() { uint items[B * A]; items[0] = 1; return items[0]; }
        uint pick(uint n) { uint items[A * B]; items[n] = 1; return items[n / 2]; }";
    assert_eq!(codes(Language::Slang, &(padded(&[(0, declarations)]) + &storing("pick(data[1])"))), [""; 0]);
}
