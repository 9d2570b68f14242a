#version 460
#extension GL_EXT_mesh_shader : require
// An untrusted module can ask for no more groups, vertices or primitives than there may be, nor name a missing corner.
//! options --clamp-spirv
//! stage amplification
//! stage mesh
//! in amplification
//! check (i32 173, i32 0, i32 0, i32 0,
//! in mesh
//! check setMeshOutputCounts(i32 168, i32 3, i32 1)
//! check emitIndices(i32 169, i32 0, i32 0, i32 1, i32 2)
#ifdef MESH
layout(triangles, max_vertices = 3, max_primitives = 1) out;
void main() {
    uint many = 1000;
    SetMeshOutputsEXT(many, many);
    gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, many);
}
#else
void main() {
    uint many = 60000;
    EmitMeshTasksEXT(many, many, 1);
}
#endif
