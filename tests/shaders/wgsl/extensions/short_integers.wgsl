// 16-bit integers take two bytes, wrap at 16 bits and keep WGSL's guards, at run time as in constants.
//! options --dialect wgpu
//! buffer 0:0 i16 = -32768 -1 0 17  u16 = 65535 240 0 0  f32 = 1e9 0
//! buffer 0:1 i32 = 16*0
//! dispatch 1
//! expect 0:0 i16 = -32768 -1 0 17  u16 = 65535 240 239 480
//! expect 0:1 i32 = -32768 -32768 -16384 32767  65535 8 7 15  -32768 15794175 1 65535  32767 32752 4 -32768
//! check !{!"cs", i32 6, i32 2}
enable wgpu_int16;
struct Data { s: vec4<i16>, u: vec2<u16>, results: array<u16, 2>, large: f32 }
@group(0) @binding(0) var<storage, read_write> data: Data;
@group(0) @binding(1) var<storage, read_write> out: array<vec4i, 4>;
@compute @workgroup_size(1) fn main() {
    let s = data.s;
    let u = data.u;
    data.results = array(u.x + u.y, u.y << u32(s.w));
    out[0] = vec4i(vec4(s.x / s.y, s.x / s.z, s.x >> 1, i16(data.large)));
    out[1] = vec4i(vec4(u16(s.y), countLeadingZeros(u.y), firstLeadingBit(u.y), extractBits(u.y, 4, 8)));
    out[2] = vec4(i32(abs(s.x)), bitcast<i32>(u), i32(s.y < s.z), i32(max(u.x, u.y)));
    out[3] = vec4i(vec4(i16(1e9f), i16(60000h), i16(0x10004i), i16(32767) + 1));
}
