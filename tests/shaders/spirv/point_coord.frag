#version 450
// Direct3D 12 has no point sprites. The error carries the source's line.
//! tool -g
//! unsupported point_coord.frag:6
layout(location = 0) out vec2 colour;
void main() { colour = gl_PointCoord; }
