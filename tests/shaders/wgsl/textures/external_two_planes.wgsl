// Y and UV, where the matrix takes (Y, U, V) to (V, U, Y), both curves are the identity, and loads are mirrored in x.
//! texture 65536:0 r32float 2x1 f32 = 0.25 0.5
//! texture 65536:1 rg32float 1x1 f32 = 0.125 0.75
//! texture 65536:2 r32float 1x1 f32 = 9
//! buffer 65536:0 uniform f32 = 0 0 1 0  0 1 0 0  1 0 0 0  0 0 0 1    1 0 0 0  0 1 0 0  0 0 1 0
//! + 1 0 1 1  1 0 1 1    1 0 0 1 0 0    -1 0 0 1 1 0 u32 = 0 0 2 0
//! sampler 0:1 filter=linear address=repeat
//! buffer 0:2 f32 = 12*0
//! dispatch 1
//! expect 0:2 tolerance=0.0001 f32 = 0.75 0.125 0.5 1  0.75 0.125 0.25 1  2 1 0 0
@group(0) @binding(0) var video: texture_external;
@group(0) @binding(1) var filtering: sampler;
@group(0) @binding(2) var<storage, read_write> out: array<vec4f, 3>;
@compute @workgroup_size(1) fn main() {
    out[0] = textureLoad(video, vec2u(0, 0));
    out[1] = textureSampleBaseClampToEdge(video, filtering, vec2f(0, 0));
    out[2] = vec4f(vec2f(textureDimensions(video)), 0, 0);
}
