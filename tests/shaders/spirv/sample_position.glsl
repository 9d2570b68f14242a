#version 450
// Direct3D measures a sample's position from the pixel's centre, and Vulkan from its corner.
//! stage vertex
//! stage pixel
//! buffer 0:0 f32 = 8*0
//! target rgba8unorm
//! draw 1x1 samples=4
//! expect 0:0 f32 = 0.375 0.125 0.875 0.375 0.125 0.625 0.625 0.875
#ifdef VERTEX
void main() { gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0, 1); }
#else
layout(binding = 0) buffer Out { vec2 positions[]; };
layout(location = 0) out vec4 colour;
void main() { positions[gl_SampleID] = gl_SamplePosition, colour = vec4(1); }
#endif
