// Direct3D 12's indices leave out the draw's base, and WGSL's include it.
//! target rgba32uint
//! draw 1x1 first_vertex=30 first_instance=7
//! expect target0 u32 = 30 7 0 0
struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) indices: vec2u }
@vertex fn vs(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Varyings {
    let i = vertex % 3;
    return Varyings(vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1), vec2u(vertex, instance));
}
@fragment fn fs(in: Varyings) -> @location(0) vec4u { return vec4u(in.indices, 0, 0); }
