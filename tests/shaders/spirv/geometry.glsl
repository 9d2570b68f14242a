#version 450
// A point becomes a strip that covers the right pixel. An output keeps its value from one vertex to the next.
//! stage vertex
//! stage geometry
//! stage pixel
//! target rg32float
//! draw 2x1 vertices=1 topology=point-list
//! expect target0 f32 = 0 0 6 9
#ifdef VERTEX
layout(location = 0) out float value;
void main() { gl_Position = vec4(0, -1, 0, 1), value = 3; }
#elif defined(GEOMETRY)
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
layout(location = 0) in float value[];
layout(location = 3) flat out float doubled;
void main() {
    doubled = 2 * value[0];
    for (int i = 0; i < 4; i++) {
        gl_Position = gl_in[0].gl_Position + vec4(i & 1, i & 2, 0, 0);
        gl_PointSize = gl_in[0].gl_PointSize;
        gl_PrimitiveID = gl_PrimitiveIDIn + 9;
        EmitVertex();
    }
}
#else
layout(location = 3) flat in float doubled;
layout(location = 0) out vec2 colour;
void main() { colour = vec2(doubled, gl_PrimitiveID); }
#endif
