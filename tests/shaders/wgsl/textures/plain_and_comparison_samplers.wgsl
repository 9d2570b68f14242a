// One depth texture serves both kinds of sampler, and an offset stays a literal.
//! texture 0:0 depth32float 2x1 f32 = 0.25 0.75
//! sampler 0:1
//! sampler 0:2 compare=less
//! buffer 0:3 f32 = 3*9
//! dispatch 1
//! expect 0:3 f32 = 0.75 0 1
//! variant --sm 6.6
@group(0) @binding(0) var depth: texture_depth_2d;
@group(0) @binding(1) var plain: sampler;
@group(0) @binding(2) var comparing: sampler_comparison;
@group(0) @binding(3) var<storage, read_write> out: array<f32, 3>;
@compute @workgroup_size(1) fn main() {
    let left = vec2f(0.25, 0.5);
    out = array(textureSampleLevel(depth, plain, left, 0, vec2i(1, 0)),
                textureSampleCompareLevel(depth, comparing, left, 0.5),
                textureSampleCompareLevel(depth, comparing, left, 0.5, vec2i(1, 0)));
}
