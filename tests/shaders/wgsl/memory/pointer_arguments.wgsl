// A pointer names the place itself: a write by name shows through it, and its index is computed once.
//! buffer 0:0 u32 = 4*0
//! dispatch 1
//! expect 0:0 u32 = 5 12 0 7
@group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
fn put(p: ptr<function, u32>, x: u32) { *p = x; }
@compute @workgroup_size(1) fn main() {
    var items: array<u32, 3>;
    var i = out[0];
    let p = &items[i];
    i++;
    items[0] = 5;
    put(&items[i], *p + 7);
    out = array(items[0], items[1], items[2], 7);
}
