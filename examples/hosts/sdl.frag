#version 450
layout(set = 2, binding = 0) uniform sampler2D image;
layout(set = 3, binding = 0) uniform Material { vec4 tint; };

layout(location = 2) flat in int vertex;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 target;

void main() { target = texture(image, vec2(1.25, 0.5)) * tint + color + vertex; }
