// The switch trusts indices into variables, and leaves those into buffers clamped.
//! options --no-index-clamping
//! check-not {{i32 9\) +; UMin}}
//! check {{i32 6\) +; UMin}}
@group(0) @binding(0) var<storage, read_write> data: array<u32, 7>;
var<workgroup> group: array<u32, 10>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
    var local: array<u32, 10>;
    local[id.x] = 1;
    group[id.y] = local[id.z];
    data[id.x] = group[id.z];
}
