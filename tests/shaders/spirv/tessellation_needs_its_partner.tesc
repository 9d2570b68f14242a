#version 450
// Without the evaluation stage nothing says what a patch is.
//! options --patch-size 3
//! bad-options link the other tessellation stage
layout(vertices = 3) out;
void main() { gl_TessLevelOuter[0] = 1; }
