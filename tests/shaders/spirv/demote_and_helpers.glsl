#version 450
#extension GL_EXT_demote_to_helper_invocation : require
// A demoted invocation goes on as a helper, knows that it does, and still feeds derivatives.
//! stage vertex
//! stage pixel
//! target r32float
//! draw 2x2
//! expect target0 f32 = 0 -1 0 0
#ifdef VERTEX
void main() { gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0, 1); }
#else
layout(location = 0) out float colour;
void main() {
    if (gl_FragCoord.x < 1 && gl_FragCoord.y < 1) demote;
    colour = dFdxFine(float(helperInvocationEXT()));
}
#endif
