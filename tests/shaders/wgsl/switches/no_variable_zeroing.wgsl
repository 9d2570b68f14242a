// The local array is left as it is, and workgroup memory is still zeroed.
//! options --no-variable-zeroing
//! check-not store float 0.0
//! check store i32 0, i32 addrspace(3)*
@group(0) @binding(0) var<storage, read_write> out: f32;
var<workgroup> count: atomic<u32>;
@compute @workgroup_size(2) fn main(@builtin(workgroup_id) id: vec3u) {
    var local: array<f32, 10>;
    local[id.x] = out;
    out = local[atomicAdd(&count, 1)];
}
