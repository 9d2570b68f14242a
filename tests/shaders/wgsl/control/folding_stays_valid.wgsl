// Once inlined these are constants that the validator refuses: a zero divisor, indices out of range, and infinities.
//! variant --no-division-guards --no-index-clamping --no-buffer-clamping
@group(0) @binding(0) var<storage, read_write> out: array<f32, 16>;
@group(0) @binding(1) var<uniform> rows: array<vec4f, 2>;
var<workgroup> group: array<f32, 4>;
fn work(zero: u32, far: u32, large: f32) {
    var local: array<f32, 4>;
    local[u32(out[0])] = 1;
    group[far] = local[far] + rows[far].x;
    let infinity = large * large;
    out[1] = f32(u32(out[1]) / zero + u32(out[2]) % zero) + group[u32(out[3])];
    out[2] = log2(infinity);
    out[3] = asin(infinity);
    out[4] = acos(infinity);
    var copy: array<f32, 4>;
    for (var i = 0u; i < 4; i++) { copy[i] = rows[i].y + group[i + 2]; }
    out[5] = copy[0] + copy[1] + copy[2] + copy[3];
}
@compute @workgroup_size(1) fn main() { work(0, 100, 1e30); }
