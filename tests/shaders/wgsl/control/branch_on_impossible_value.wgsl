// Bit 4 of the first sum is always set, five operations back. The second sum can be zero.
//! buffer 0:0 u32 = 7 7
//! dispatch 1
//! expect 0:0 u32 = 7 2
//! check-count 1 icmp eq
@group(0) @binding(0) var<storage, read_write> data: array<u32, 2>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {
    let x = (i & 7) + (((i >> 3) & 1) << 3);
    if group.x * 32 + (x + 16) == 0 { data[0] = 1; }
    if group.x * 32 + x == 0 && i < 16 { data[1] = 2; }
}
