// Stages link by row too, so a fragment shader that reads a subset, in another order, must find the same rows.
//! target rgba32float
//! draw 1x1
//! expect target0 tolerance=0.0001 f32 = 7 8 2 1
//! variant --pipeline
//! variant --pipeline --packing optimized
struct Outputs {
    @location(0) a: f32,
    @location(1) @interpolate(flat) b: u32,
    @builtin(position) position: vec4f,
    @location(2) c: vec3f,
    @location(9) d: vec2f,
}
@vertex fn vs(@builtin(vertex_index) i: u32) -> Outputs {
    return Outputs(1, 2, vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1), vec3f(3, 4, 5), vec2f(7, 8));
}
@fragment fn fs(@location(9) d: vec2f, @location(1) @interpolate(flat) b: u32) -> @location(0) vec4f {
    return vec4f(d, f32(b), 1);
}
