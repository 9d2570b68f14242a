#version 460
#extension GL_EXT_mesh_shader : require
// With no payload in the source, both stages of a pipeline declare the four bytes that DXIL makes the task shader pass.
//! stage amplification
//! stage mesh main --link {amplification}
//! in mesh
//! check {{i32 3, i32 1, i32 2, i32 4\}}}
#ifdef MESH
layout(triangles, max_vertices = 3, max_primitives = 1) out;
void main() { SetMeshOutputsEXT(0, 0); }
#else
void main() {
    EmitMeshTasksEXT(1, 1, 1);
}
#endif
