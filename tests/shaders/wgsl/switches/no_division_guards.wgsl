// Divisors are used as they are, and shift counts are still masked.
//! options --no-division-guards
//! check-not {{select|UMax}}
//! check {{and i32 %\d+, 31}}
@group(0) @binding(0) var<storage, read_write> v: vec4u;
@compute @workgroup_size(1) fn main() { v = vec4u(v.x / v.y, u32(i32(v.z) % i32(v.w)), v.x << v.w, 0); }
