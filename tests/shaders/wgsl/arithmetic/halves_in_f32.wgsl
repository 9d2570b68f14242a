// These go through the legacy conversions, so they need neither native 16-bit types nor model 6.2.
//! options --sm 6.0
//! buffer 0:0 f32 = 1.0001 -2 0 u32 = 0x38003C00
//! dispatch 1
//! expect 0:0 f32 = 1 0.5 u32 = 0xC0003C00
//! check-not fptrunc
struct Data { x: f32, y: f32, packed: u32, halves: u32 }
@group(0) @binding(0) var<storage, read_write> data: Data;
@compute @workgroup_size(1) fn main() {
    data.packed = pack2x16float(vec2f(data.x, data.y));
    data.x = quantizeToF16(data.x);
    data.y = unpack2x16float(data.halves).y;
}
