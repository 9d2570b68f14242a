// Constant expressions that WGSL refuses and naga gives a value.
//! options --dialect wgpu
//! buffer 0:0 u32 = 16*0
//! dispatch 1
//! expect 0:0 u32 = 0x7f800000 0xff800000 3 0xf0000000 f32 = -8 4 1 u32 = 4 2 8 1 f32 = 2 0.5 u32 = 1
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
const UNUSED_INFINITY = 1.0 / 0.0;
const UNUSED_TOO = sqrt(-1.0) - UNUSED_INFINITY;
fn bits(x: f32) -> u32 { return bitcast<u32>(x); }
@compute @workgroup_size(1) fn main() {
    let infinity = bitcast<f32>(0x7f800000u);
    out[13] = u32(f32(out[13]) < infinity);
    out[0] = bits(infinity);
    out[1] = bits(unpack2x16float(0xfc00u).x);
    out[2] = extractBits(0xffffffffu, 30, 5);
    out[3] = insertBits(0u, 0xffu, 28, 8);
    out[4] = bits(pow(-2.0, 3.0));
    out[5] = bits(pow(-2f, 2f));
    out[6] = bits(pow(0.0, 0.0));
    out[7] = (vec2(1u, 8u) >> 1u).y;
    out[8] = (vec2(1u, 6u) & 3).y;
    out[9] = (1u << vec2(1u, 3u)).y;
    out[10] = u32((vec2(-1.0, 1.0) > 0.0).y);
    out[11] = bits((mat2x2f(1, 2, 3, 4) / 2)[1].y);
    out[12] = bits((1.0 / mat2x2(1, 2, 3, 4))[0].y);
}
