#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
// A DXIL range has one kind of texture, so the second view of a bindless array takes a space of its own.
//! warning it lies at t0 in space 16842752
//! buffer 0:1 i32 = 0 0
//! texture 65536:0 r32float 1x1 f32 = 2
//! texture 16842752:0 r32sint 1x1 i32 = 3
//! dispatch 1
//! expect 0:1 i32 = 0 6
layout(binding = 0) uniform texture2D floats[1];
layout(binding = 0) uniform itexture2D integers[1];
layout(binding = 1) buffer Data { int i, product; };
void main() { product = int(texelFetch(floats[i], ivec2(0), 0).x) * texelFetch(integers[i], ivec2(0), 0).x; }
