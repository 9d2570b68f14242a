// Workgroup memory is left as it is, with no barrier, and the local array is still zeroed.
//! options --no-workgroup-zeroing
//! check store float 0.0
//! check-not store i32 0
//! check-not @dx.op.barrier
@group(0) @binding(0) var<storage, read_write> out: f32;
var<workgroup> count: atomic<u32>;
@compute @workgroup_size(2) fn main(@builtin(workgroup_id) id: vec3u) {
    var local: array<f32, 10>;
    local[id.x] = out;
    out = local[atomicAdd(&count, 1)];
}
