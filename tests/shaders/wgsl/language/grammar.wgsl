// Template lists against comparisons and shifts, Unicode names, nested comments, and names in any order.
//! buffer 0:0 i32 = 6*0
//! dispatch 1
//! expect 0:0 i32 = 1 2 5 7 3 9
@group(0) @binding(0) var<storage, read_write> out: array<i32, größe,>;
@compute @workgroup_size(1,) fn main() {
    let a = 1; let b = 2; /* one /* two */ one */
    out[0] = i32(a < b || b > a);
    var nested: array<vec2<i32>, (4 >> 1)>= array<vec2<i32>,1<<1>(vec2(a), vec2(b));
    out[1] = nested[1].x;
    out[2] = 3--b;
    let 朝焼け = 7;
    (*&out)[3] = 朝焼け;
    { let vec2 = 3; out[4] = vec2; }
    switch b { case 0, 2, default, { out[5] = 9; } }
}
const größe = 6;
