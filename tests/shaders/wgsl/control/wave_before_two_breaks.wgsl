// The second loop is reached only through the first one's guarded break, which must not decide its own.
//! buffer 0:0 u32 = 0 0 0 1 1 2 2 2  5 6 5 5 7 6 5 7
//! dispatch 1
//! expect 0:0 u32 = 3 3 3 2 2 3 3 3  4 2 4 4 2 2 4 2
//! variant --no-loop-bounding
enable subgroups;
diagnostic(off, subgroup_uniformity);
@group(0) @binding(0) var<storage, read_write> data: array<u32, 16>;
fn count_lanes_that_share(at: u32) {
    let key = data[at];
    loop {
        if subgroupBroadcastFirst(key) == key {
            data[at] = subgroupAdd(1u);
            break;
        }
    }
}
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
    count_lanes_that_share(i);
    count_lanes_that_share(i + 8u);
}
