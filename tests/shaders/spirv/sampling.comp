#version 450
// Projection divides the reference too, a shadow sampler compares, and four offsets make four gathers.
//! texture 0:0 r32float 2x2 f32 = 1 2 3 4
//! sampler 0:0
//! texture 0:1 depth32float 1x1 f32 = 0.5
//! sampler 0:1 compare=less
//! buffer 0:2 f32 = 6*0
//! dispatch 1
//! expect 0:2 f32 = 4 3 2 1 2 1
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(binding = 2) buffer Out { vec4 gathered; float projected, lit; };
void main() {
    gathered = textureGatherOffsets(image, vec2(0.5), ivec2[](ivec2(1, 1), ivec2(0, 1), ivec2(1, 0), ivec2(0, 0)));
    projected = textureProjLod(image, vec3(3, 1, 4), 0).x;
    lit = textureProjLod(shadow, vec4(1, 1, 1, 4), 0);
}
