//! Reflection against an independent reader of the module, and the host code that comes from it.

use crate::Folder;
use serde_json::{Value, json};

const SHADER: &str = r#"
    struct Light { float3 position; float radius; float2 cone[2]; };
    struct Frame { float time; float3 eye; float3x3 rotation; Light lights[2]; uint type; double match; };
    struct Push { uint2 corner; float gain; };
    ConstantBuffer<Frame> frame;
    [[vk::push_constant]] ConstantBuffer<Push> push;
    [[vk::binding(3, 1)]] Texture2D<float4> layers[4];
    [[vk::binding(4, 1)]] SamplerState filtering;
    [[vk::binding(1)]] RWStructuredBuffer<Light> visible;
    [[vk::binding(2)]] RWTexture2D<float> depths[3];
    [[vk::binding(9)]] Buffer<uint> unused;
    [[vk::constant_id(7)]] const int steps = 3;

    [shader("compute")] [numthreads(8, 4, 1)]
    void cull(uint2 id : SV_DispatchThreadID) {
        visible[id.x] = frame.lights[id.y];
        depths[1][id] = push.gain * steps;
    }

    [shader("pixel")]
    float4 shade(float2 uv : TEXCOORD0, nointerpolation uint layer : LAYER) : SV_Target {
        return layers[layer].Sample(filtering, uv) * frame.time;
    }
"#;

const VARIANTS: [&str; 5] =
    ["a.hlsl", "a.hlsl --layout dx", "a.hlsl --layout scalar --matrix-order row", "a.slang", "a.slang --layout c"];

fn project() -> Folder {
    let folder = Folder::new();
    folder.write("a.hlsl", SHADER).write("a.slang", SHADER);
    folder
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Each member's offset and strides, at any depth.
fn our_layout(reflection: &Value, ty: &Value) -> Vec<Value> {
    let ty = if ty["kind"] == "array" { &ty["element"] } else { ty };
    let members =
        ty["index"].as_u64().map_or(&[][..], |index| items(&reflection["structs"][index as usize]["members"]));
    members
        .iter()
        .map(|member| json!([member["offset"], member["type"]["stride"], our_layout(reflection, &member["type"])]))
        .collect()
}

fn their_layout(report: &Value, ty: &Value) -> Vec<Value> {
    let describe = |member: &Value| {
        let stride = member.get("array_stride").unwrap_or(&member["matrix_stride"]);
        json!([member["offset"], stride, their_layout(report, &member["type"])])
    };
    items(&report["types"][ty.as_str().unwrap()]["members"]).iter().map(describe).collect()
}

#[test]
fn it_agrees_with_spirv_cross() {
    let folder = project();
    for variant in VARIANTS {
        folder.succeeds(&format!("compile {variant} -o a.spv --reflect a.json"));
        let ours: Value = serde_json::from_slice(&folder.read("a.json")).unwrap();
        let report = folder.tool("spirv-cross", "a.spv --reflect").output;
        let theirs: Value = serde_json::from_str(&report).unwrap();
        let kinds = [("ubos", "uniform_buffer"), ("ssbos", "storage_buffer"), ("images", "storage_image")];
        for (their_kind, our_kind) in kinds {
            let is_used =
                |binding: &&Value| binding["descriptor_type"] == our_kind && !items(&binding["used_by"]).is_empty();
            let our_slots = items(&ours["bindings"])
                .iter()
                .filter(is_used)
                .map(|binding| json!([binding["set"], binding["binding"], binding["count"]]));
            let their_slots = items(&theirs[their_kind])
                .iter()
                .map(|binding| json!([binding["set"], binding["binding"], binding["array"][0].as_u64().unwrap_or(1)]));
            assert_eq!(Vec::from_iter(our_slots), Vec::from_iter(their_slots), "{variant}: {their_kind}");
        }
        let frame = our_layout(&ours, &ours["bindings"][0]["contents"]);
        assert_eq!((frame.len(), &frame), (6, &their_layout(&theirs, &theirs["ubos"][0]["type"])), "{variant}");
        assert_eq!(ours["specialization_constants"][0]["id"], theirs["specialization_constants"][0]["id"]);
    }
}

#[test]
fn the_forms_for_people_and_for_slangc_s_users() {
    let folder = project();
    insta::assert_snapshot!("table", folder.succeeds("reflect a.slang").output);
    folder.succeeds("slangc a.slang -target spirv -o a.spv -reflection-json a.json");
    let report: Value = serde_json::from_slice(&folder.read("a.json")).unwrap();
    let layers = items(&report["parameters"]).iter().find(|parameter| parameter["name"] == "layers").unwrap();
    assert_eq!(layers["binding"], json!({"kind": "descriptorTableSlot", "space": 1, "index": 3}));
    assert_eq!(layers["type"]["elementType"]["baseShape"], "texture2D");
    assert_eq!(report["entryPoints"][0]["threadGroupSize"], json!([8, 4, 1]));
}

#[test]
fn attributes_and_conformances() {
    let source = r#"
        [__AttributeUsage(_AttributeTargets.Var)] struct RangeAttribute { string label; float most; };
        interface IShape { float area(); }
        struct Square : IShape { float side; float area() { return side * side; } }
        [Range("a \"size\"", 2.5)] RWStructuredBuffer<float> data;
        [numthreads(1, 1, 1)] void main() { data[0] = createDynamicObject<IShape>(uint(data[1]), data[2]).area(); }
    "#;
    let folder = Folder::new();
    folder.write("a.slang", source).succeeds("compile a.slang --conformance Square:IShape=4 --reflect a.json");
    let ours: Value = serde_json::from_slice(&folder.read("a.json")).unwrap();
    assert_eq!(ours["bindings"][0]["attributes"], json!([{"name": "Range", "arguments": ["a \"size\"", 2.5]}]));
    assert_eq!(ours["conformances"], json!([{"type": "Square", "interface": "IShape", "id": 4}]));
}

#[test]
fn host_code_compiles_and_holds_the_module() {
    let rust = r#"include!("a.rs");
        fn main() {
            std::fs::write("copy.spv", Vec::from_iter(WORDS.iter().flat_map(|word| word.to_le_bytes()))).unwrap();
            print!("{LAYERS_SET} {LAYERS_BINDING} {CULL_WORKGROUP_Y} {}", core::mem::offset_of!(Push, gain));
        }"#;
    let c = r#"#include "a.h"
        #include <stdio.h>
        int main(void) {
            fwrite(a_words, 1, sizeof a_words, fopen("copy.spv", "wb"));
            printf("%u %u %u %zu", A_LAYERS_SET, A_LAYERS_BINDING, A_CULL_WORKGROUP_Y, offsetof(a_Push, gain));
        }"#;
    let folder = project();
    folder.write("main.rs", rust).write("main.c", c);
    for variant in VARIANTS {
        for (kind, file) in [("spirv", "a.spv"), ("rust", "a.rs"), ("c", "a.h")] {
            folder.succeeds(&format!("compile {variant} --emit {kind} -o {file}"));
        }
        for (compiler, arguments) in
            [("rustc", "--edition 2024 -D warnings main.rs -o main"), ("cc", "-std=c11 -Wall -Werror main.c -o main")]
        {
            folder.write("copy.spv", "").tool(compiler, arguments);
            assert_eq!(folder.tool(folder.0.join("main").to_str().unwrap(), "run").output, "1 3 4 8");
            assert_eq!(folder.read("copy.spv"), folder.read("a.spv"));
        }
    }
}
