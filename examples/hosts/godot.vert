#version 450
layout(constant_id = 0) const int SHIFT = 0;
layout(push_constant) uniform Push { float level; uint layer; };

layout(location = 0) in vec2 position;
layout(location = 0) out vec4 unread;
layout(location = 3) out float height;
layout(location = 4) flat out int shifted;

void main() {
    gl_Position = vec4(position, 0, 1);
    unread = sin(position.xyxy);
    height = position.y;
    shifted = gl_VertexIndex + gl_InstanceIndex + SHIFT;
}
