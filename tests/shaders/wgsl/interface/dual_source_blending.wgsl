// @blend_src(n) is target n, whatever the location and the order.
//! target rgba8unorm blend=one-minus-src1,zero
//! draw 1x1
//! expect target0 tolerance=1 u8 = 204 26 255 255
enable dual_source_blending;
struct Outputs { @location(0) @blend_src(1) factor: vec4f, @location(0) @blend_src(0) colour: vec4f }
@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1);
}
@fragment fn fs() -> Outputs { return Outputs(vec4f(0.2, 0.8, 0, 0), vec4f(1, 0.5, 1, 1)); }
