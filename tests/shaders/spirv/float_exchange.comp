#version 450
#extension GL_EXT_shader_atomic_float : require
// DXIL exchanges only integers, so a float goes as its bits.
//! check atomicrmw xchg i32
//! check-count 2 = call i32 @dx.op.atomicBinOp.i32
layout(binding = 0) buffer Data { float x, y; };
layout(binding = 1, r32f) uniform image2D image;
shared float kept[2];
void main() { y = atomicExchange(x, atomicExchange(kept[gl_LocalInvocationIndex], imageAtomicExchange(image, ivec2(0), y))); }
