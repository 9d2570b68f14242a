#version 450
// DXIL takes the promise only with a centroid position, which is not Vulkan's FragCoord.
//! check {{SV_Depth +0}}
//! check-not SV_DepthGreaterEqual
layout(depth_greater) out float gl_FragDepth;
void main() { gl_FragDepth = gl_FragCoord.z + 0.125; }
