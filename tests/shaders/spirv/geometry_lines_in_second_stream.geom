// An output in any stream but the first needs points, even if no other stream is emitted.
//! unsupported several streams of lines or triangles
#version 450
layout(points) in;
layout(line_strip, max_vertices = 2) out;
layout(location = 0, stream = 1) out float value;
void main() {
    value = 1.0;
    EmitStreamVertex(1);
}
