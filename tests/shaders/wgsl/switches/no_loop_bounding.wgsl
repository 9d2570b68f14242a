// The loop has no counter, only its own variable.
//! options --no-loop-bounding
//! check-count 1 = phi i32
@group(0) @binding(0) var<storage, read_write> n: u32;
@compute @workgroup_size(1) fn main() {
    var x = n;
    while x != 1 { x = select(x / 2, 3 * x + 1, x % 2 == 1); }
    n = x;
}
