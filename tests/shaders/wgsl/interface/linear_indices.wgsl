// Both count along x first, over the whole dispatch.
//! buffer 0:0 u32 = 24*99
//! dispatch 2 3 1
//! expect 0:0 u32 = 0 0 1 1 2 2 3 3 4 4 5 5  0 0 1 1 2 2 3 3 4 4 5 5
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(2, 1, 2)
fn main(@builtin(global_invocation_index) invocation: u32, @builtin(workgroup_index) group: u32) {
    out[invocation] = group;
}
