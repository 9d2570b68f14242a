// One shader for the layouts in wgpu.json and dawn.json.
struct Frame {
    tint: vec4f,
    scales: array<vec4u, 2>,
}

struct Immediates {
    bias: u32,
    scale: u32,
}

var<immediate> immediates: Immediates;

@group(0) @binding(0) var<uniform> frame: Frame; // with a dynamic offset
@group(0) @binding(3) var colors: texture_2d<f32>;
@group(0) @binding(4) var shadow: texture_depth_2d;
@group(0) @binding(5) var repeating: sampler;
@group(0) @binding(6) var comparing: sampler_comparison;

@group(1) @binding(0) var<storage> input: array<u32>;              // with a dynamic offset
@group(1) @binding(2) var<storage, read_write> output: array<u32>; // with a dynamic offset
@group(1) @binding(7) var extra: texture_storage_2d<r32uint, read>;

@compute @workgroup_size(2)
fn compute_main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    if id.y > 0 { return; }
    let scaled = input[id.x] * frame.scales[immediates.scale].y;
    output[id.x] = scaled + immediates.bias + textureLoad(extra, vec2u()).x;
    if id.x > 0 { return; }
    output[4] = dot(groups, vec3u(100, 10, 1));
    output[5] = arrayLength(&input);
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) unread: vec4f,
    @location(2) normal: vec4f,
    @location(5) @interpolate(flat) indices: vec2u,
}

@vertex
fn vertex_main(
    @location(1) position: vec2f,
    @location(3) normal: vec4f,
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) instance: u32,
) -> Varyings {
    return Varyings(vec4f(position, 0, 1), sin(normal), normal, vec2u(vertex, instance));
}

// Each of three pixels shows other inputs.
@fragment
fn fragment_main(
    @location(5) @interpolate(flat) indices: vec2u,
    @location(2) normal: vec4f,
    @builtin(position) position: vec4f,
) -> @location(0) vec4f {
    let color = textureSample(colors, repeating, vec2f(1.25, 0.5)) * frame.tint;
    let lit = textureSampleCompare(shadow, comparing, vec2f(0.5), 0.25);
    switch u32(position.x) {
        case 0: { return color; }
        case 1: { return vec4f(vec2f(indices), f32(immediates.bias), lit); }
        default: { return normal; }
    }
}
