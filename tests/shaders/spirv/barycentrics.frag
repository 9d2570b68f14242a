#version 450
#extension GL_EXT_fragment_shader_barycentric : require
// An input for each vertex is not interpolated, and DXIL takes the vertex as a literal.
//! check-count 3 = call float @dx.op.attributeAtVertex
//! check {{LOC +0 .* nointerpolation}}
//! check SV_Barycentrics
layout(location = 0) pervertexEXT in float corners[];
layout(location = 1) flat in int pick;
layout(location = 0) out float colour;
void main() { colour = corners[pick] * gl_BaryCoordEXT.y; }
