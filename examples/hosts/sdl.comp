#version 450
layout(local_size_x = 2) in;
layout(set = 0, binding = 0) uniform sampler2D image;
layout(set = 0, binding = 1, r32ui) readonly uniform uimage2D extra;
layout(set = 0, binding = 2) readonly buffer Input { uint source[]; };
layout(set = 1, binding = 0) buffer Output { uint sums[]; };
layout(set = 2, binding = 0) uniform Settings { uint scale; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    sums[i] = source[i] * scale + imageLoad(extra, ivec2(0)).x + uint(textureLod(image, vec2(1.25, 0.5), 0).y);
}
