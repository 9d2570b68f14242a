#version 450
// DXIL's discard only demotes, so without a return this loop would never end.
//! stage vertex
//! stage pixel
//! target r32float
//! draw 2x1
//! expect target0 f32 = 0 1
//! in pixel
//! check {{call void @dx.op.discard.*\n *ret void}}
#ifdef VERTEX
void main() { gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0, 1); }
#else
layout(location = 0) out float colour;
void main() {
    for (float x = 0; gl_FragCoord.x < 1; x++)
        if (x == 3) discard;
    colour = 1;
}
#endif
