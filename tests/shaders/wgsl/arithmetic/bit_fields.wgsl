// DXIL reads an offset or count of 32 as 0. WGSL clamps both to the value.
//! buffer 0:0 read u32 = 0 32  0 0  28 8  40 4  4 8  0 99
//! buffer 0:1 u32 = 24*0
//! dispatch 6
//! expect 0:1 u32 = 0x87654321 0x87654321 0xFFFFFFFF 0  0 0 0x87654321 0  8 0xFFFFFFF8 0xF7654321 0
//! + 0 0 0x87654321 0  0x32 0x32 0x87654FF1 0  0x87654321 0x87654321 0xFFFFFFFF 0
@group(0) @binding(0) var<storage> fields: array<vec2u>;
@group(0) @binding(1) var<storage, read_write> out: array<vec3u>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
    let x = 0x87654321u;
    let f = fields[id.x];
    out[id.x] = vec3u(extractBits(x, f.x, f.y), u32(extractBits(i32(x), f.x, f.y)), insertBits(x, ~0u, f.x, f.y));
}
