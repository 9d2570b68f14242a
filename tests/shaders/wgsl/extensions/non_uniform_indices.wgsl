// Without the flag, AMD's drivers give a whole wave one lane's resource. Samplers need it too.
//! options --dialect wgpu
//! check {{createHandle\(i32 57, i8 0, i32 0, i32 %\d+, i1 true\)}}
//! check {{createHandle\(i32 57, i8 3, i32 0, i32 %\d+, i1 true\)}}
//! check {{i32 %\d+, i32 4\) +; UMin}}
//! variant --sampler-heaps
//! variant --sm 6.6
@group(0) @binding(0) var images: binding_array<texture_2d<f32>, 5>;
@group(0) @binding(1) var samplers: binding_array<sampler, 3>;
@fragment fn fs(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
    return textureSampleLevel(images[i], samplers[i], vec2f(), 0);
}
