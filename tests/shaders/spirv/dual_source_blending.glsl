#version 450
// The second source is the second render target.
//! stage vertex
//! stage pixel
//! target rgba16float blend=src1,zero
//! draw 1x1
//! expect target0 f16 = 1 2 3 4
#ifdef VERTEX
void main() { gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0, 1); }
#else
layout(location = 0, index = 0) out vec4 colour;
layout(location = 0, index = 1) out vec4 factor;
void main() { colour = vec4(2, 4, 6, 8), factor = vec4(0.5); }
#endif
