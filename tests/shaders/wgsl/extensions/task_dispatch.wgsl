// Several returns become one dispatch, with the first invocation's size.
//! options --dialect wgpu
//! check-count 1 call void @dx.op.dispatchMesh
enable wgpu_mesh_shader;
struct Payload { visible: bool, colours: array<vec3f, 2> }
var<task_payload> payload: Payload;
@task @payload(payload) @workgroup_size(4)
fn main(@builtin(local_invocation_index) i: u32) -> @builtin(mesh_task_size) vec3u {
    if i > 1 { return vec3u(); }
    payload.colours[i] = vec3f(1);
    return vec3u(2, 1, 1);
}
