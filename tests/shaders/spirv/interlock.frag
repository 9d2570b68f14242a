#version 450
#extension GL_ARB_fragment_shader_interlock : require
// Ordered access is a property of the resource in DXIL.
//! check {{[Rr]aster.*[Oo]rdered}}
layout(pixel_interlock_ordered) in;
layout(binding = 0, r32ui) uniform uimage2D counts;
void main() {
    beginInvocationInterlockARB();
    imageStore(counts, ivec2(gl_FragCoord), imageLoad(counts, ivec2(gl_FragCoord)) + 1);
    endInvocationInterlockARB();
}
