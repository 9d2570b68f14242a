#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
// In the source the sum's block can go round again. Once the constant is folded it cannot, and must still stay inside.
//! buffer 0:0 u32 = 5 7 5 5 7 9 5 9
//! dispatch 1
//! expect 0:0 u32 = 4 2 4 4 2 2 4 2
//! check dx.break.cond
layout(local_size_x = 8) in;
layout(constant_id = 0) const bool once = true;
layout(binding = 0) buffer Data { uint data[]; };
void main() {
    uint key = data[gl_LocalInvocationIndex];
    for (;;) {
        if (subgroupBroadcastFirst(key) != key) continue;
        data[gl_LocalInvocationIndex] = subgroupAdd(1u);
        if (once) break;
    }
}
