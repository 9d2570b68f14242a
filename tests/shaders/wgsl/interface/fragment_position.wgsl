// WGSL's w is the reciprocal of Direct3D 12's. Clip y points up and is not flipped, so only the top row is covered.
//! target rgba32float
//! draw 1x2
//! expect target0 tolerance=0.0001 f32 = 0.5 0.5 0.5 0.25  0 0 0 0
@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return 4 * vec4f(f32(i & 1) * 4 - 1, f32(i & 2), 0.5, 1);
}
@fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f { return p; }
