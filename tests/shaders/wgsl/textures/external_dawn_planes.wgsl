// Dawn's layout with Y and UV. The rows take (Y, U, V) to (V, U, Y + 1), and loads are mirrored in x. Each plane's bounds
// keep the sample away from its first texel. No third plane is bound.
//! options --external-layout dawn
//! texture 65536:0 r32float 4x1 f32 = 0.1 0.2 0.3 0.4
//! texture 65536:1 rg32float 2x1 f32 = 0.5 0.6 0.7 0.8
//! buffer 65536:0 uniform u32 = 2 1 0 0 f32 = 0 0 1 0  0 1 0 0  1 0 0 1   28*0
//! + 1 0 0 1 0 0   -1 0 0 1 3 0   0.375 0.5 0.875 0.5   0.75 0.5 0.75 0.5 u32 = 2 0 f32 = 0.5 1 4*0
//! sampler 0:1 filter=linear address=repeat
//! buffer 0:2 f32 = 16*0
//! dispatch 1
//! expect 0:2 tolerance=0.0001 f32 = 0.8 0.7 1.4 1  0.6 0.5 1.2 1  0.8 0.7 1.2 1  3 1 0 0
@group(0) @binding(0) var video: texture_external;
@group(0) @binding(1) var filtering: sampler;
@group(0) @binding(2) var<storage, read_write> out: array<vec4f, 4>;
@compute @workgroup_size(1) fn main() {
    out[0] = textureLoad(video, vec2u(0, 0));
    out[1] = textureLoad(video, vec2i(9, 9));
    out[2] = textureSampleBaseClampToEdge(video, filtering, vec2f(0, 0));
    out[3] = vec4f(vec2f(textureDimensions(video)), 0, 0);
}
