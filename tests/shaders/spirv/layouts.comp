#version 450
#extension GL_EXT_scalar_block_layout : require
// Each buffer is read at the source's own offsets, which HLSL's packing could not give.
//! buffer 0:0 uniform f32 = 0..32
//! buffer 0:1 read f32 = 0..32
//! buffer 253:0 uniform i32 = 0 1 2
//! buffer 0:2 f32 = 8*0
//! dispatch 1
//! expect 0:2 f32 = 8 9 10 14 1 4 9 9
layout(binding = 0, scalar) uniform Tight { float first; vec3 list[3]; layout(row_major) mat2x3 rows; };
layout(binding = 1, std140) readonly buffer Loose { vec2 pair; float spread[2]; vec3 rest[]; };
layout(push_constant) uniform Picks { int picks[3]; };
layout(binding = 2) buffer Out { vec4 a, b; };
void main() {
    a = vec4(list[picks[2]].yz, rows[0].x, rows[picks[0]][picks[2]]);
    b = vec4(pair.y, spread[picks[0]], spread[picks[1]] + 1, rest.length() + 4);
}
