// A return leaves the loop as a break does, here from an inlined function.
//! buffer 0:0 u32 = 5 6 5 5 7 6 5 7
//! dispatch 1
//! expect 0:0 u32 = 4 2 4 4 2 2 4 2
//! check dx.break.cond
enable subgroups;
diagnostic(off, subgroup_uniformity);
@group(0) @binding(0) var<storage, read_write> data: array<u32, 8>;
fn count_equal(key: u32) -> u32 {
    loop {
        if subgroupBroadcastFirst(key) == key { return subgroupAdd(1u); }
    }
}
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) { data[i] = count_equal(data[i]); }
