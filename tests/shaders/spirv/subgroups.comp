#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
// What DXIL has no single operation for, in a group of two dimensions and two waves.
//! buffer 0:0 u32 = 64*0
//! dispatch 1
//! expect 0:0 u32 = 2*255,0,1,2,254,1,1,2,252,2,5,2,248,3,5,2,240,4,9,2,224,5,9,2,192,6,13,2,128,7,13,2
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0) buffer Out { uvec4 results[]; };
void main() {
    uint lane = gl_SubgroupInvocationID;
    results[gl_SubgroupID * gl_SubgroupSize + lane] =
        uvec4(gl_SubgroupGeMask.x, subgroupBallotFindMSB(gl_SubgroupLeMask), subgroupClusteredAdd(lane, 2), gl_NumSubgroups);
}
