// ldexp must neither overflow in the power alone nor stop short of zero, and frexp keeps the sign.
//! buffer 0:0 f32 = 0.25 3e38 -12 0 i32 = 128 -300
//! dispatch 1
//! expect 0:0 u32 = 0x7E800000 f32 = 0 -0.75 0 i32 = 4 0
struct Data { scaled: vec2f, split: vec2f, exponents: vec2i }
@group(0) @binding(0) var<storage, read_write> data: Data;
@compute @workgroup_size(1) fn main() {
    let parts = frexp(data.split);
    data = Data(ldexp(data.scaled, data.exponents), parts.fract, parts.exp);
}
