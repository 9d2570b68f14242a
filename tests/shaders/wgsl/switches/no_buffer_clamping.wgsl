// The switch trusts indices into buffers, and leaves those into variables clamped.
//! options --no-buffer-clamping
//! check-count 1 ; UMin
//! check {{i32 9\) +; UMin}}
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<uniform> rows: array<vec4u, 7>;
const table = array(3u, 1, 4, 1, 5, 9, 2, 6, 5, 3);
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) { data[id.x] = rows[id.y].x + table[id.z]; }
