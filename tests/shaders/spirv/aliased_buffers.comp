#version 450
// One binding has one descriptor, so a read-only view of a writable buffer is the same UAV.
//! buffer 0:0 u32 = 1 2 0 0
//! dispatch 1
//! expect 0:0 u32 = 1 2 2 1
layout(binding = 0) readonly buffer Words { uint words[]; };
layout(binding = 0) buffer Pairs { uvec2 pairs[]; };
void main() { pairs[1] = uvec2(words[1], words[0]); }
