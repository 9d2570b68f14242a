#version 450
// A storage cube is an array of faces. Only r32 loads on every device, and only if declared with one component.
//! texture 0:0 r32float 1x1x12 storage dimension=2d-array f32 = 0..12
//! texture 0:1 rgba8unorm 1x1 storage
//! buffer 0:2 f32 = 0 0
//! dispatch 1
//! expect 0:2 f32 = 8 2
//! expect 0:1 u8 = 255 0 51 255
//! check-not {{[Aa]dditional [Ff]ormats}}
//! check unorm_f32
layout(binding = 0, r32f) readonly uniform imageCubeArray cubes;
layout(binding = 1, rgba8) writeonly uniform image2D colours;
layout(binding = 2) buffer Out { float face, count; };
void main() {
    face = imageLoad(cubes, ivec3(0, 0, 8)).x, count = imageSize(cubes).z;
    imageStore(colours, ivec2(0), vec4(1, 0, 0.2, 1));
}
