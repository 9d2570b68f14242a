#version 450
#extension GL_EXT_fragment_shader_barycentric : require
// Barycentrics are interpolated like any other input, so the interpolation functions apply to them.
//! check-count 1 = call float @dx.op.evalCentroid
//! check-count 1 = call float @dx.op.loadInput
//! check {{SV_Barycentrics +0 .* linear}}
//! check {{SV_Barycentrics +1 .* noperspective}}
layout(location = 0) out float colour;
void main() { colour = interpolateAtCentroid(gl_BaryCoordEXT).x + gl_BaryCoordNoPerspEXT.y; }
