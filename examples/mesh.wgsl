// A textured mesh under one point light, with Blinn-Phong shading.

struct Scene {
    view_projection: mat4x4f,
    model: mat4x4f, // a rotation and a translation, so it also turns normals
    eye: vec3f,
    light_position: vec3f,
    light_colour: vec3f,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var albedo: texture_2d<f32>;
@group(1) @binding(1) var albedo_sampler: sampler;

override shininess: f32 = 48;
const ambient = vec3f(0.05, 0.06, 0.09);

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

@vertex
fn vertex_main(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f) -> Surface {
    let world = scene.model * vec4f(position, 1);
    return Surface(scene.view_projection * world, world.xyz, (scene.model * vec4f(normal, 0)).xyz, uv);
}

@fragment
fn fragment_main(surface: Surface) -> @location(0) vec4f {
    let normal = normalize(surface.normal);
    let to_light = normalize(scene.light_position - surface.world);
    let halfway = normalize(to_light + normalize(scene.eye - surface.world));
    let diffuse = max(dot(normal, to_light), 0);
    let specular = pow(max(dot(normal, halfway), 1e-4), shininess) * diffuse;

    let colour = textureSample(albedo, albedo_sampler, surface.uv).rgb;
    return vec4f(colour * (ambient + diffuse * scene.light_colour) + 0.6 * specular * scene.light_colour, 1);
}
