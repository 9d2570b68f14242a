#version 450
// DXIL's signatures have no 64-bit types, so each double is two words, and a dvec3 runs into a second location.
//! stage vertex
//! stage pixel
//! target rg32float
//! draw 1x1
//! expect target0 f32 = 3 0.25
#ifdef VERTEX
layout(location = 0) flat out dvec3 wide;
layout(location = 2) flat out double large;
void main() {
    gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0, 1);
    wide = dvec3(1, 2, 3);
    large = 1e10lf + 0.25lf;
}
#else
layout(location = 0) flat in dvec3 wide;
layout(location = 2) flat in double large;
layout(location = 0) out vec2 colour;
void main() { colour = vec2(wide.z, large - 1e10lf); }
#endif
