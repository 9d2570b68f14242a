// WGSL leaves a negative base open, but shaders that were written against DXC square one this way.
//! buffer 0:0 f32 = -3 0
//! dispatch 1
//! expect 0:0 f32 = 9 -3
//! check-not ; Log
@group(0) @binding(0) var<storage, read_write> data: vec2f;
@compute @workgroup_size(1) fn main() { data = pow(data.xx, vec2f(2, 1)); }
