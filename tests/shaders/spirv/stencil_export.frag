#version 450
#extension GL_ARB_shader_stencil_export : require
//! check SV_StencilRef
void main() { gl_FragStencilRefARB = 3; }
