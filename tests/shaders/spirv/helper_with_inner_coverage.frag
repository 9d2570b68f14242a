#version 450
#extension GL_NV_conservative_raster_underestimation : require
// The coverage would tell a helper, but DXIL does not let it be read beside the inner coverage.
//! check @dx.op.isHelperLane
//! check @dx.op.innerCoverage
layout(location = 0) out vec2 colour;
void main() { colour = vec2(gl_HelperInvocation, gl_FragFullyCoveredNV); }
