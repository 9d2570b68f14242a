#version 450
#extension GL_ARB_sparse_texture2 : require
//! check {{extractvalue %dx.types.ResRet.f32 %\d+, 4}}
//! check-then checkAccessFullyMapped
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 colour;
void main() {
    if (!sparseTexelsResidentARB(sparseTextureARB(image, gl_FragCoord.xy, colour))) colour = vec4(1);
}
