// A driver may cut a block into waves in any way, so the waves number themselves.
//! buffer 0:0 u32 = 4*0
//! dispatch 1
//! expect 0:0 u32 = 8 8 8 3
//! check atomicrmw add
enable subgroups;
@group(0) @binding(0) var<storage, read_write> members: array<atomic<u32>, 4>;
@compute @workgroup_size(4, 6) fn main(@builtin(subgroup_id) id: u32, @builtin(num_subgroups) count: u32) {
    atomicAdd(&members[id], 1);
    atomicStore(&members[3], count);
}
