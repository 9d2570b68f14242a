#version 450
// Stages that are compiled apart link, and a varying reaches the target.
//! stage vertex
//! stage pixel
//! target r32float
//! draw 1x1
//! expect target0 f32 = 2.5
#ifdef VERTEX
layout(location = 0) out float value;
void main() {
    gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0, 1);
    value = 2.5;
}
#else
layout(location = 0) in float value;
layout(location = 0) out float colour;
void main() { colour = value; }
#endif
