#version 460
// Direct3D's vertex and instance ids leave out the draw's bases, and its position has w where Vulkan's has 1/w.
//! stage vertex
//! stage pixel
//! target rgba32float
//! draw 1x1 first_vertex=4 first_instance=7
//! expect target0 tolerance=0.001 f32 = 4 7 11 0.5
#ifdef VERTEX
layout(location = 0) flat out ivec3 ids;
void main() {
    gl_Position = 2 * vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0, 1);
    ids = ivec3(gl_VertexIndex & 4, gl_InstanceIndex, gl_BaseVertex + gl_BaseInstance);
}
#else
layout(location = 0) flat in ivec3 ids;
layout(location = 0) out vec4 colour;
void main() { colour = vec4(ids, gl_FragCoord.w); }
#endif
