// The quotient is truncated, so the result has the dividend's sign.
//! buffer 0:0 f32 = -5.5 5.5 2 -2
//! dispatch 1
//! expect 0:0 f32 = -1.5 1.5
@group(0) @binding(0) var<storage, read_write> data: array<vec2f, 2>;
@compute @workgroup_size(1) fn main() { data[0] %= data[1]; }
