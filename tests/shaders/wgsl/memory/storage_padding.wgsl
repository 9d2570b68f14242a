// The columns of a mat3 lie 16 bytes apart, and no store touches the padding.
//! buffer 0:0 f32 = 20*-1
//! dispatch 1
//! expect 0:0 f32 = 1 2 3 -1  4 5 6 -1  7 8 9 -1  10 -1 11 12  13 14 15 -1
struct Data { m: mat3x3f, x: f32, pair: vec2f, v: vec3f }
@group(0) @binding(0) var<storage, read_write> data: Data;
@compute @workgroup_size(1) fn main() {
    data = Data(mat3x3f(1, 2, 3, 4, 5, 6, 7, 8, 9), 10, vec2f(11, 12), vec3f(13, 14, 15));
}
