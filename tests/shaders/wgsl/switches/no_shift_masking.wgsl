// Shift counts are used as they are, and divisors are still guarded.
//! options --no-shift-masking
//! check-not and i32
//! check UMax
@group(0) @binding(0) var<storage, read_write> v: vec4u;
@compute @workgroup_size(1) fn main() { v = vec4u(v.x / v.y, v.z >> v.y, v.x << v.w, 0); }
