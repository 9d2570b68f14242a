// The target's indices are evaluated once, before the value, and other components keep what the value's call wrote.
//! buffer 0:0 i32 = 0..12
//! dispatch 1
//! expect 0:0 i32 = 22 1 10 99  7 4 5 6  1 9 -1 11
requires swizzle_assignment;
@group(0) @binding(0) var<storage, read_write> rows: array<vec4i, 3>;
var<private> calls: i32;
fn first() -> i32 { calls++; return 0; }
fn change() -> vec2i { rows[0].x = 50; rows[0].w = 99; return vec2(8, 22); }
@compute @workgroup_size(1) fn main() {
    rows[first()].zx += change();
    rows[1].yzwx = rows[1];
    rows[2].wzyx.wy.x = calls;
    rows[2].xz[calls] = -1;
}
