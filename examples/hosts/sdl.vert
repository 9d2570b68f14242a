#version 450
layout(set = 0, binding = 0) readonly buffer Colors { vec4 colors[]; };
layout(set = 1, binding = 0) uniform Choice { uint chosen; };

layout(location = 0) in mat2 frame; // TEXCOORD0 and TEXCOORD1
layout(location = 0) out vec3 unread;
layout(location = 1) out vec4 color;
layout(location = 2) flat out int vertex;

void main() {
    gl_Position = vec4(frame[0] + frame[1], 0, 1);
    gl_PointSize = 1;
    unread = vec3(1);
    color = colors[chosen];
    vertex = gl_VertexIndex;
}
