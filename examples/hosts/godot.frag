#version 450
layout(constant_id = 1) const float GAIN = 1;
layout(constant_id = 2) const bool TEXTURED = false;
layout(push_constant) uniform Push { float level; uint layer; };
layout(set = 1, binding = 2) uniform sampler2D layers[2];

layout(location = 3) in float height;
layout(location = 4) flat in int shifted;
layout(location = 0) out vec4 target;

void main() {
    float texel = TEXTURED ? texture(layers[layer], vec2(1.25, 0.5)).x : 0;
    target = vec4(height, shifted, level * GAIN, texel);
}
