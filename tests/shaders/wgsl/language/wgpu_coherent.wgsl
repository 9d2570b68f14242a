//! options --dialect wgpu
//! check {{i32 11, i1 true, i1 false, i1 false}}
@group(0) @binding(0) @coherent var<storage, read_write> flags: array<u32>;
@compute @workgroup_size(1) fn main() { flags[0] = flags[1]; }
