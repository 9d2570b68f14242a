#version 450
// With Vulkan's y and OpenGL's depth range, the triangle covers the top row, at half depth.
//! stage vertex --flip-y --depth-from-minus-w
//! stage pixel
//! target r32float
//! draw 1x2
//! expect target0 f32 = 0.5 0
#ifdef VERTEX
void main() { gl_Position = vec4(vec2[](vec2(-9, 0), vec2(9, 0), vec2(0, -9))[gl_VertexIndex], 0, 1); }
#else
layout(location = 0) out float depth;
void main() { depth = gl_FragCoord.z; }
#endif
