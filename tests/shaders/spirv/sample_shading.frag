#version 450
// A flat `sample` input does not make DXIL run for each sample, and its coverage is the whole pixel's.
//! check SV_SampleIndex
//! check {{shl i32 1, %\d+}}
//! check {{SV_Position .* noperspective sample}}
layout(location = 0) flat sample in int id;
layout(location = 0) out vec4 colour;
void main() { colour = vec4(id, gl_SampleMaskIn[0], gl_FragCoord.xy); }
