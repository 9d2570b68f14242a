#version 450
// Each emit writes only its own stream's outputs.
//! check-count 1 {{storeOutput.f32\(i32 5, .*float 2.0}}
//! check-then dx.op.emitStream(i32 97, i8 2)
layout(points) in;
layout(points, max_vertices = 2) out;
layout(location = 0, stream = 0) out float first;
layout(location = 1, stream = 2) out float second;
void main() {
    first = 1, second = 2;
    EmitStreamVertex(0);
    EmitStreamVertex(2);
}
