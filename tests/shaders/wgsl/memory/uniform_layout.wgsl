// Rows and lanes come from WGSL's byte offsets, which are tighter than HLSL's packing, at any index.
//! buffer 0:0 uniform f32 = 0..20
//! buffer 0:1 f32 = 2 7*0
//! dispatch 1
//! expect 0:1 f32 = 4 5 3 9 10 16 17 19
struct Data { m: mat3x2f, one: f32, tight: array<f32, 5>, pairs: array<vec2f, 4> }
@group(0) @binding(0) var<uniform> data: Data;
@group(0) @binding(1) var<storage, read_write> out: array<f32, 8>;
@compute @workgroup_size(1) fn main() {
    let i = u32(out[0]);
    out = array(data.m[i].x, data.m[2][i - 1], data.m[1].y, data.tight[i], data.tight[i + 1], data.pairs[i].x,
                data.pairs[i].y, data.pairs[i + 1][i - 1]);
}
