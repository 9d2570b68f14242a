// Counts are taken modulo the width, and signed arithmetic wraps.
//! buffer 0:0 i32 = -16 33 2147483647 0
//! dispatch 1
//! expect 0:0 i32 = -32 -8 2147483640 1
//! check {{and i32 %\d+, 31}}
//! check-not nsw
@group(0) @binding(0) var<storage, read_write> data: vec4i;
@compute @workgroup_size(1) fn main() {
    let count = u32(data.y);
    data = vec4i(data.x << count, data.x >> count, i32(u32(data.x) >> count), i32(data.z + 1 < data.z));
}
