#version 450
// Though the patch function runs every invocation again, each atomic happens once.
//! stage vertex
//! stage hull --link {domain} --patch-size 3
//! stage domain --link {hull}
//! stage pixel
//! target rgba32float
//! draw 1x1 topology=patch-list-3
//! buffer 0:0 u32 = 0
//! expect 0:0 u32 = 3
//! expect target0 f32 = 1 2 3 3
#ifdef VERTEX
layout(location = 0) out float given;
void main() {
    gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0, 1);
    given = gl_VertexIndex + 1;
}
#elif defined(HULL)
layout(vertices = 3) out;
layout(location = 0) in float given[];
layout(location = 0) out float point[];
layout(location = 1) patch out float total;
layout(location = 2) out vec2 unread[];
layout(binding = 0) buffer Counter { uint count; };
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    gl_TessLevelOuter[gl_InvocationID] = gl_TessLevelInner[0] = 1;
    point[gl_InvocationID] = given[gl_InvocationID];
    total = gl_PatchVerticesIn;
    atomicAdd(count, 1);
}
#elif defined(DOMAIN)
layout(triangles) in;
layout(location = 0) in float point[];
layout(location = 1) patch in float total;
layout(location = 0) flat out vec4 values;
void main() {
    gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) * gl_TessCoord;
    values = vec4(point[0], point[1], point[2], total);
}
#else
layout(location = 0) flat in vec4 values;
layout(location = 0) out vec4 colour;
void main() { colour = values; }
#endif
