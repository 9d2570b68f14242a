#version 450
#extension GL_NV_conservative_raster_underestimation : require
// DXIL gives a shader the coverage or the inner coverage.
//! unsupported reading both SampleMask and FullyCoveredEXT
layout(location = 0) out vec2 colour;
void main() { colour = vec2(gl_SampleMaskIn[0], gl_FragFullyCoveredNV); }
