#version 450
// Direct3D 12 gives each sample the whole pixel's coverage, so a helper is told by its own sample's bit.
//! options --sm 6.0
//! check {{shl i32 1, %\d+}}
//! check-then = and i32
//! check-then icmp eq i32
layout(location = 0) sample in float shade;
layout(location = 0) out float colour;
void main() { colour = gl_HelperInvocation ? 0 : shade; }
