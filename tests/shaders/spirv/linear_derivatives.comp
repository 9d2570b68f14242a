#version 450
#extension GL_NV_compute_shader_derivatives : require
// In a group of several rows, Direct3D 12 would take quads from two of them.
//! check {{i32 16, i32 1, i32 1}}
//! check dx.op.flattenedThreadIdInGroup
layout(local_size_x = 4, local_size_y = 4) in;
layout(derivative_group_linearNV) in;
layout(binding = 0) buffer Data { float x[]; };
void main() { x[gl_GlobalInvocationID.x] = dFdx(x[gl_LocalInvocationID.y]); }
