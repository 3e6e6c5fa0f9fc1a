// A translucent glaze that thickens towards the outline.

float4x4 WorldViewProj : WorldViewProjection;
float4x4 World : World;
float4x4 WorldIT : WorldInverseTranspose;
float4x4 ViewInv : ViewInverse;

float3 Tint < string UIName = "Glaze"; string UIWidget = "Color"; > = { 0.1, 0.6, 0.5 };
float Falloff < string UIName = "Thinning"; float UIMin = 1; float UIMax = 6; > = 2;

texture Pattern : Diffuse;
sampler PatternSampler = sampler_state {
    Texture = <Pattern>;
    MinFilter = Linear; MagFilter = Linear; MipFilter = Linear;
    AddressU = Mirror; AddressV = Mirror;
};

struct Corner {
    float4 clip : POSITION;
    float2 uv : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float3 toEye : TEXCOORD2;
};

Corner VS(float4 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0,
          uniform float repeats)
{
    Corner corner;
    corner.clip = mul(position, WorldViewProj);
    corner.uv = repeats * uv;
    corner.normal = mul(normal, WorldIT);
    corner.toEye = ViewInv[3] - mul(position, World);
    return corner;
}

half4 PS(Corner corner) : COLOR
{
    half facing = abs(dot(normalize(corner.normal), normalize(corner.toEye)));
    half thickness = pow(saturate(1 - facing), Falloff);
    half3 pattern = tex2D(PatternSampler, corner.uv);
    return half4(lerp(pattern * Tint, 1, thickness), lerp(0.7, 1, thickness));
}

technique Glazed {
    pass {
        VertexShader = compile vs_2_0 VS(2);
        PixelShader = compile ps_2_0 PS();
        CullMode = CCW;
        AlphaBlendEnable = true; SrcBlend = SrcAlpha; DestBlend = InvSrcAlpha;
    }
}
