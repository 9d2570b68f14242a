//! options --override count=2
override count = 8;
var<workgroup> cells: array<u32, count>;
@compute @workgroup_size(1) fn main() { cells[2] = 1; } //! error index 2 is outside
