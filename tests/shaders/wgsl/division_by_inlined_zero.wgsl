// WGSL defines x / 0 as x at run time. Inlining makes this divisor a constant, and the DXIL validator refuses a udiv
// by constant zero.
//! buffer 0:0 u32 = 0 7
//! dispatch 1 1 1
//! expect 0:0 u32 = 7 7
//! check-not udiv
@group(0) @binding(0) var<storage, read_write> data: array<u32, 2>;
fn ratio(a: u32, b: u32) -> u32 { return a / b; }
@compute @workgroup_size(1) fn main() { data[0] = ratio(data[1], 0u); }
