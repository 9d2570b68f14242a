// The flag must reach the heap's handle, whose index is loaded from a buffer, and model 6.6's handles too.
//! options --dialect wgpu --sampler-heaps --sm 6.6
//! check {{createHandleFromBinding\(.*i8 0 \}, i32 %\d+, i1 true\)}}
//! check {{createHandleFromBinding\(.*i8 3 \}, i32 %\d+, i1 true\)}}
@group(0) @binding(0) var images: binding_array<texture_2d<f32>, 5>;
@group(0) @binding(1) var samplers: binding_array<sampler, 3>;
@fragment fn fs(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
    return textureSampleLevel(images[i], samplers[i], vec2f(), 0);
}
