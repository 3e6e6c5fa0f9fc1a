// Tangent-space bump mapping in HLSL: the tutorial's mathematics, as envbump's authors write it.
// Vectors are rows, so a matrix stands on the right.

float4x4 model_view_projection;
float4x4 model_to_world;
float3 light_world;
float3 eye_world;

sampler2D colour_map;
sampler2D normal_map;

struct Corner {
    float4 position_clip : POSITION;
    float2 uv : TEXCOORD0;
    float3 light_tangent : TEXCOORD1;
    float3 view_tangent : TEXCOORD2;
};

Corner main_v(float4 position : POSITION,
              float2 texcoord : TEXCOORD0,
              float3 normal : NORMAL,
              float3 tangent : TANGENT)
{
    float3x3 frame_object = float3x3(tangent, cross(tangent, normal), normal);
    float3x3 frame_world = mul(frame_object, (float3x3)model_to_world);

    // The tutorial normalises the position, w and all.
    float3 position_shrunk = normalize(mul(position, model_to_world)).xyz;

    Corner corner;
    corner.position_clip = mul(position, model_view_projection);
    corner.uv = texcoord;
    // With the frame on the left, each component is a dot product with one of its axes.
    corner.light_tangent = mul(frame_world, light_world - position_shrunk);
    corner.view_tangent = mul(frame_world, eye_world - position_shrunk);
    return corner;
}

float4 main_f(Corner corner) : COLOR
{
    float4 base_colour = tex2D(colour_map, corner.uv);
    float3 bump = 2 * tex2D(normal_map, corner.uv).xyz - 1;
    float3 to_light = normalize(corner.light_tangent);
    float3 to_eye = normalize(corner.view_tangent);

    float diffuse = saturate(dot(bump, to_light));
    float3 mirrored = normalize(2 * diffuse * bump - to_light);
    float specular = min(pow(saturate(dot(mirrored, to_eye)), 15), base_colour.a);
    return 0.2 * base_colour + saturate(4 * diffuse) * (diffuse * base_colour + specular);
}

technique Bump {
    pass {
        VertexShader = compile vs_2_0 main_v();
        PixelShader = compile ps_2_0 main_f();
    }
}
