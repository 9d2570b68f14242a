#version 460
#extension GL_EXT_mesh_shader : require
// A linked mesh shader declares its task shader's payload, read or not, so the two make a pipeline.
//! stage amplification
//! stage mesh main --link {amplification}
//! in mesh
//! check {{i32 3, i32 1, i32 2, i32 12\}}}
#ifdef MESH
layout(triangles, max_vertices = 3, max_primitives = 1) out;
void main() { SetMeshOutputsEXT(0, 0); }
#else
taskPayloadSharedEXT uint ids[3];
void main() {
    ids[0] = gl_WorkGroupID.x;
    EmitMeshTasksEXT(1, 1, 1);
}
#endif
