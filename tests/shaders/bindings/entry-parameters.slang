// What a parameter's declaration says counts as a global's does.
// args: slangc -entry main -stage fragment -matrix-layout-row-major
// contains: Rgba16f
// contains: InputAttachmentIndex 5
// contains: 0 RowMajor
// contains: PushConstant
typedef column_major float3x4 Transform;

float4 main(uniform Transform transform, float* gains,
            [format("rgba16f")] uniform RWTexture2D<float4> history,
            [[vk::input_attachment_index(5)]] uniform SubpassInput<float4> albedo) : SV_Target {
    return transform[1] * *gains + history[uint2(0)] + albedo.SubpassLoad();
}
