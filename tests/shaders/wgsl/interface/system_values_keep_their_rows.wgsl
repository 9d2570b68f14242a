// The position has one row wherever it is declared, and clip distances displace no location. Six of them take two rows.
//! target rgba32float
//! draw 2x1
//! expect target0 tolerance=0.0001 f32 = 0 0 0 0  1.5 0.5 3 1
//! in vertex
//! check {{SV_ClipDistance +0 +30 +xyzw }}
//! check {{SV_ClipDistance +1 +31 +xy }}
enable clip_distances;
struct Outputs {
    @builtin(clip_distances) clip: array<f32, 6>,
    @location(0) a: f32,
    @builtin(position) position: vec4f,
}
@vertex fn vs(@builtin(vertex_index) i: u32) -> Outputs {
    let p = vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1);
    return Outputs(array(1, 1, 1, 1, 1, p.x), 3, p);
}
@fragment fn fs(@builtin(front_facing) front: bool, @location(0) a: f32, @builtin(position) p: vec4f)
    -> @location(0) vec4f {
    return vec4f(p.xy, a, f32(front));
}
