// A loop that only picks a vector's components by its counter is smaller unrolled.
//! buffer 0:0 u32 = 1 2 3 4
//! dispatch 1
//! expect 0:0 u32 = 1 3 5 4
//! check-not select
//! check-not phi
@group(0) @binding(0) var<storage, read_write> data: vec4u;
@compute @workgroup_size(1) fn main() {
    var v = data;
    for (var i = 0; i < 3; i++) { v[i] += u32(i); }
    data = v;
}
