// The validator refuses a payload that is declared smaller than a pointer, and both stages must declare the same size.
//! options --dialect wgpu
//! in amplification
//! check {{i32 4\}\n}}
//! in mesh
//! check {{i32 2, i32 4\}\n}}
enable wgpu_mesh_shader;
enable f16;
struct Vertex { @builtin(position) place: vec4f }
struct Triangle { @builtin(triangle_indices) corners: vec3u }
struct Mesh {
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) triangle_count: u32,
    @builtin(vertices) vertices: array<Vertex, 3>,
    @builtin(primitives) triangles: array<Triangle, 1>,
}
var<task_payload> size: f16;
var<workgroup> mesh: Mesh;
@task @payload(size) @workgroup_size(1) fn choose() -> @builtin(mesh_task_size) vec3u {
    size = 2;
    return vec3u(1);
}
@mesh(mesh) @payload(size) @workgroup_size(1) fn build() {
    mesh.vertex_count = 3;
    mesh.vertices[0].place = vec4f(f32(size));
}
