#version 450
#extension GL_NV_shader_sm_builtins : require
//! unsupported the capability ShaderSMBuiltinsNV
layout(binding = 0) buffer Out { uint id; };
void main() { id = gl_SMIDNV; }
