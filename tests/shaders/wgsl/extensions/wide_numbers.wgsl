// 64-bit integers and doubles move as pairs of words, and keep WGSL's guards.
//! options --dialect wgpu
//! buffer 0:0 i64 = -6000000000 0 u64 = 65 f64 = -2.5 1e30
//! dispatch 1
//! expect 0:0 i64 = -6000000000 -12000000000 u64 = 1 f64 = -3 -2
struct Data { a: i64, b: i64, count: u64, x: f64, y: f64 }
@group(0) @binding(0) var<storage, read_write> data: Data;
@compute @workgroup_size(1) fn main() {
    data = Data(data.a / data.b, data.a << u32(data.count), data.count % 4lu, floor(data.x), round(data.x));
}
