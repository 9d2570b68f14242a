// Dawn's layout with one plane, decoded with the constants of sRGB, HLG and PQ. The first also rotates its channels and
// is encoded as a square root; the second is scaled by the square root of its luminance, which is its red.
//! options --external-layout dawn
//! texture 65536:0 rgba32float 1x1 f32 = 0.5 0.02 -0.5 0.25
//! texture 65536:1 rg32float 1x1 f32 = 9 9
//! buffer 65536:0 uniform u32 = 1 0 14*0   0 f32 = 0.9478673 0.0521327 0.0773994 0.04045 0 0 2.4   0 1 0 0 0 0 0 0.5
//! + 0 1 0 0  0 0 1 0  1 0 0 0   28*0
//! texture 65537:0 rgba32float 1x1 f32 = 0.75 0.5 1 1
//! texture 65537:1 rg32float 1x1 f32 = 9 9
//! buffer 65537:0 uniform u32 = 1 0 14*0   1 f32 = 0.17883277 0.28466892 0.55991073 0.5 3 12 0   0 1 0 0 0 0 0 1
//! + 1 0 0 0  0 1 0 0  0 0 1 0   24*0   1 0 0 0.5
//! texture 65538:0 rgba32float 1x1 f32 = 0.5 0.75 2 1
//! texture 65538:1 rg32float 1x1 f32 = 9 9
//! buffer 65538:0 uniform u32 = 1 0 14*0   2 f32 = 0.15930176 78.84375 0.8359375 18.8515625 18.6875 0 0   0 1 0 0 0 0 0 1
//! + 1 0 0 0  0 1 0 0  0 0 1 0   28*0
//! buffer 0:3 f32 = 12*0
//! dispatch 1
//! expect 0:3 tolerance=0.0005 f32 = -0.46265 0.46265 0.03934 0.25  0.13639 0.04290 0.51475 1  0.00922 0.09834 1 1
@group(0) @binding(0) var srgb: texture_external;
@group(0) @binding(1) var hlg: texture_external;
@group(0) @binding(2) var pq: texture_external;
@group(0) @binding(3) var<storage, read_write> out: array<vec4f, 3>;
@compute @workgroup_size(1) fn main() {
    out = array(textureLoad(srgb, vec2u()), textureLoad(hlg, vec2u()), textureLoad(pq, vec2u()));
}
