// A row of invocations is cut into waves in order, so a division finds the wave.
//! buffer 0:0 u32 = 20*0
//! dispatch 1
//! expect 0:0 u32 = 8*30 8*31 4*32
//! check-not atomicrmw
enable subgroups;
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(20)
fn main(@builtin(local_invocation_index) i: u32, @builtin(subgroup_id) id: u32, @builtin(num_subgroups) count: u32) {
    out[i] = 10 * count + id;
}
