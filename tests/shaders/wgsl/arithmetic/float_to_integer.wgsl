// Out of range, the result is the nearest integer that is also a float.
//! buffer 0:0 f32 = 1e20 -1e20 -3.9 3.9
//! buffer 0:1 u32 = 8*0
//! dispatch 1
//! expect 0:1 i32 = 2147483520 -2147483648 -3 3 u32 = 4294967040 0 0 3
//! check float 2147483520.0)  ; FMin
//! check float 4294967040.0)  ; FMin
@group(0) @binding(0) var<storage, read_write> floats: vec4f;
struct Results { ints: vec4i, uints: vec4u }
@group(0) @binding(1) var<storage, read_write> out: Results;
@compute @workgroup_size(1) fn main() { out = Results(vec4i(floats), vec4u(floats)); }
