// The error waits for the override's value, and counts in dead code too.
//! options --override divisor=0
override divisor = 1;
@compute @workgroup_size(1) fn main() {
    var x = 1;
    if false { x /= divisor; } //! error division by zero
}
