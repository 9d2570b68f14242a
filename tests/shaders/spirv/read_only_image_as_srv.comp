#version 450
// SDL binds read-only storage images as SRVs.
//! options --read-only-images-as-srvs
//! texture 0:0 r32float 1x1 f32 = 4
//! buffer 0:1 f32 = 0
//! dispatch 1
//! expect 0:1 f32 = 4
layout(binding = 0, r32f) readonly uniform image2D image;
layout(binding = 1) buffer Out { float texel; };
void main() { texel = imageLoad(image, ivec2(0)).x; }
