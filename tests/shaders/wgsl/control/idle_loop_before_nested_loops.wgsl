// The jump that replaces an idle loop must not pass the next loop's header, which is empty when nothing bounds the loop.
//! options --no-loop-bounding
//! buffer 0:0 u32 = 0 0
//! dispatch 1
//! expect 0:0 u32 = 3 2
@group(0) @binding(0) var<storage, read_write> data: array<u32, 2>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) group: vec3u) {
    while group.x > 5 {}
    loop {
        while data[0] < 3 { data[0]++; }
        data[1]++;
        if data[1] == 2 { break; }
    }
}
