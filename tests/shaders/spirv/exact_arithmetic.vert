#version 450
// All that feeds an Invariant or NoContraction value loses `fast`, and nothing else does.
//! check-count 2 {{= fmul float}}
//! check-count 1 {{= fmul fast float}}
layout(location = 0) in vec4 x;
layout(location = 0) precise out float exact;
layout(location = 1) out float loose;
invariant gl_Position;
void main() { gl_Position = vec4(x.x * x.y), exact = x.y * x.z, loose = x.z * x.w; }
