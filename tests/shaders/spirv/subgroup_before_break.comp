#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
// The block that breaks must stay in the loop, or lanes of different rounds would be counted together.
//! buffer 0:0 u32 = 0 0 0 1 1 2 2 2
//! dispatch 1
//! expect 0:0 u32 = 3 3 3 2 2 3 3 3
//! check dx.break.cond
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint rounds[]; };
void main() {
    uint mine = rounds[gl_LocalInvocationIndex];
    for (uint round = 0;; round++) {
        if (round == mine) {
            rounds[gl_LocalInvocationIndex] = subgroupAdd(1);
            break;
        }
    }
}
