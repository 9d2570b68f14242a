// A runtime refuses a model above its own, so the one that was asked for is never raised.
//! options --sm 6.0
//! error 6.2
enable f16;
@group(0) @binding(0) var<storage, read_write> x: f16;
@compute @workgroup_size(1) fn main() { x *= 2; }
