#version 450
// No stage passes the point size on, so a result must not depend on it.
//! unsupported the point size of an earlier stage
layout(points) in;
layout(points, max_vertices = 1) out;
void main() { gl_Position = vec4(gl_in[0].gl_PointSize), EmitVertex(); }
