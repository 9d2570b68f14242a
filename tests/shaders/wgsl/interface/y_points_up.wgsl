// WebGPU's clip space is Direct3D's: a triangle over the upper half covers the first row.
//! target r32uint
//! draw 1x2
//! expect target0 u32 = 1 0
@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(array(vec2f(-4, 0), vec2f(4, 0), vec2f(0, 4))[i], 0, 1);
}
@fragment fn fs() -> @location(0) u32 { return 1; }
