#version 460
#extension GL_EXT_mesh_shader : require
// A task and a mesh shader; meshes.hlsl says the same in HLSL.
struct Payload { uint count; vec3 corner; bool hidden; vec2 places[2]; };
taskPayloadSharedEXT Payload payload;

#ifdef AMPLIFICATION
layout(local_size_x = 4, local_size_y = 2) in;
void main() {
    payload = Payload(gl_WorkGroupID.y, vec3(1, 2, 3), true, vec2[](vec2(4, 5), vec2(6, gl_LocalInvocationID.x)));
    EmitMeshTasksEXT(gl_WorkGroupID.x, 2, 3);
}
#endif

#ifdef MESH
layout(local_size_x = 8) in;
layout(triangles, max_vertices = 24, max_primitives = 8) out;
layout(location = 1) out vec2 place[];
layout(location = 2) perprimitiveEXT flat out uint material[];
void main() {
    SetMeshOutputsEXT(payload.count, 8);
    uint i = gl_LocalInvocationIndex;
    gl_MeshVerticesEXT[i].gl_Position = vec4(payload.corner, 1);
    place[i] = payload.places[1];
    gl_PrimitiveTriangleIndicesEXT[i] = uvec3(i, 1, 2);
    material[i] = gl_GlobalInvocationID.x;
    gl_MeshPrimitivesEXT[i].gl_Layer = 3;
    gl_MeshPrimitivesEXT[i].gl_CullPrimitiveEXT = payload.hidden;
}
#endif
