// naga samples a depth texture with gradients, and lets a gather name its only component.
//! options --dialect wgpu
//! texture 0:0 depth32float 2x2 f32 = 0.25 0.5 0.75 1
//! sampler 0:1
//! buffer 0:2 f32 = 0 0
//! dispatch 1
//! expect 0:2 f32 = 0.25 0.25
//! check dx.op.sampleGrad
//! check dx.op.textureGather
@group(0) @binding(0) var depth: texture_depth_2d;
@group(0) @binding(1) var nearest: sampler;
@group(0) @binding(2) var<storage, read_write> out: vec2f;
@compute @workgroup_size(1) fn main() {
    out.x = textureSampleGrad(depth, nearest, vec2(0.25), vec2(0.1), vec2(0.1));
    out.y = textureGather(0, depth, nearest, vec2(0.5)).w;
}
