// Inlining removes the only exit, and the validator refuses a loop that has none, bounded or not.
//! variant --no-loop-bounding
//! buffer 0:0 u32 = 0
//! dispatch 1
//! expect 0:0 u32 = 9
@group(0) @binding(0) var<storage, read_write> n: u32;
fn spin(stop: bool) {
    loop {
        n++;
        if stop { break; }
    }
}
@compute @workgroup_size(1) fn main() {
    if n != 0 { spin(false); }
    n = 9;
}
