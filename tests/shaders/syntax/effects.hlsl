// lacks: Blending
BlendState Blending { BlendEnable[0] = FALSE; };
SamplerState nearest : register(s0) { Filter = MIN_MAG_MIP_POINT; };
float gain < string label = "Gain"; float most = 2; >;
Texture2D image : register(t1);

[shader("pixel")]
float4 main(float2 uv : TEXCOORD) : SV_Target { return gain * image.Sample(nearest, uv); }

technique11 Main { pass First { SetPixelShader(CompileShader(ps_5_0, main())); } }
