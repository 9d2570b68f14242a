// examples/mesh.wgsl as HLSL, so that DXC can be timed on the same work.

cbuffer Scene : register(b0) {
    float4x4 view_projection, model;
    float3 eye, light_position, light_colour;
};
Texture2D albedo : register(t0, space1);
SamplerState albedo_sampler : register(s1, space1);

static const float shininess = 48;
static const float3 ambient = float3(0.05, 0.06, 0.09);

struct Surface {
    float4 clip : SV_Position;
    float3 world : LOC0, normal : LOC1;
    float2 uv : LOC2;
};

Surface vertex_main(float3 position : LOC0, float3 normal : LOC1, float2 uv : LOC2) {
    float4 world = mul(model, float4(position, 1));
    Surface surface = {mul(view_projection, world), world.xyz, mul(model, float4(normal, 0)).xyz, uv};
    return surface;
}

float4 fragment_main(Surface surface) : SV_Target {
    float3 normal = normalize(surface.normal);
    float3 to_light = normalize(light_position - surface.world);
    float3 halfway = normalize(to_light + normalize(eye - surface.world));
    float diffuse = max(dot(normal, to_light), 0);
    float specular = pow(max(dot(normal, halfway), 1e-4), shininess) * diffuse;

    float3 colour = albedo.Sample(albedo_sampler, surface.uv).rgb;
    return float4(colour * (ambient + diffuse * light_colour) + 0.6 * specular * light_colour, 1);
}
