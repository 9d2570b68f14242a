#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
// The second loop is reached only through the first one's guarded break, which must not decide its own.
//! buffer 0:0 u32 = 0 0 0 1 1 2 2 2  5 6 5 5 7 6 5 7
//! dispatch 1
//! expect 0:0 u32 = 3 3 3 2 2 3 3 3  4 2 4 4 2 2 4 2
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint keys[]; };
uint lanes_that_share(uint key) {
    for (;;)
        if (subgroupBroadcastFirst(key) == key) return subgroupAdd(1);
}
void main() {
    uint i = gl_LocalInvocationIndex;
    keys[i] = lanes_that_share(keys[i]);
    keys[i + 8] = lanes_that_share(keys[i + 8]);
}
