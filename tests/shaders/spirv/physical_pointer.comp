#version 450
#extension GL_EXT_buffer_reference : require
//! unsupported a physical pointer
layout(buffer_reference) buffer Node { uint value; };
layout(push_constant) uniform Root { Node node; };
void main() { node.value = 1; }
