// A degenerate line or triangle would validate, and draw nothing.
//! options --dialect wgpu
enable wgpu_mesh_shader;
struct Vertex { @builtin(position) position: vec4f }
struct Primitive { @builtin(point_index) point: u32 } //! unsupported lines or triangles, not points
struct Mesh {
    @builtin(vertices) vertices: array<Vertex, 1>,
    @builtin(primitives) primitives: array<Primitive, 1>,
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) primitive_count: u32,
}
var<workgroup> mesh: Mesh;
@mesh(mesh) @workgroup_size(1) fn main() {}
