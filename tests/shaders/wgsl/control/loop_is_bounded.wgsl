// A driver may assume that every loop ends, so one that may not gets a 64-bit counter, in two words.
//! buffer 0:0 u32 = 27
//! dispatch 1
//! expect 0:0 u32 = 1
//! check-count 3 = phi i32
@group(0) @binding(0) var<storage, read_write> n: u32;
@compute @workgroup_size(1) fn main() {
    var x = n;
    while x != 1 { x = select(x / 2, 3 * x + 1, x % 2 == 1); }
    n = x;
}
