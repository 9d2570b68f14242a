// The validator wants this one output as a bool. Counts and corners are cut to the maxima, and the counts come first.
//! options --dialect wgpu
//! check SV_CullPrimitive
//! check {{i32 3\) +; UMin}}
//! check-then @dx.op.setMeshOutputCounts
//! check-then @dx.op.storeVertexOutput
//! check-then {{i32 2\) +; UMin}}
//! check-then @dx.op.emitIndices
enable wgpu_mesh_shader;
struct Vertex { @builtin(position) position: vec4f }
struct Primitive { @builtin(triangle_indices) corners: vec3u, @builtin(cull_primitive) culled: bool }
struct Mesh {
    @builtin(vertices) vertices: array<Vertex, 3>,
    @builtin(primitives) primitives: array<Primitive, 1>,
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) primitive_count: u32,
}
var<workgroup> mesh: Mesh;
@mesh(mesh) @workgroup_size(2) fn main(@builtin(workgroup_id) id: vec3u) {
    mesh.vertex_count = id.x;
    mesh.primitive_count = 1;
    mesh.primitives[0] = Primitive(vec3u(0, 1, 2), id.y == 0);
}
