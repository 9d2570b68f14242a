// Halves lie two bytes apart, in uniform rows too, and a store leaves its neighbour alone.
//! buffer 0:0 uniform f16 = 0..16
//! buffer 0:1 f16 = 2 7*-1
//! dispatch 1
//! expect 0:1 f16 = 9 10 -1 -1 12 13 14 -1
//! check !{!"cs", i32 6, i32 2}
enable f16;
struct Data { first: f16, m: mat3x2h, v: vec3h, last: vec3h }
struct Results { pair: vec2h, v: vec3h }
@group(0) @binding(0) var<uniform> data: Data;
@group(0) @binding(1) var<storage, read_write> out: Results;
@compute @workgroup_size(1) fn main() {
    let i = u32(out.pair.x);
    out = Results(vec2h(data.m[i].y + 2, data.v[i]), data.last);
}
