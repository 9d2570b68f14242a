// DXIL wants a path to DispatchMesh, so a task shader's loops keep their bound even where others lose it.
//! options --dialect wgpu --no-loop-bounding
//! check-count 1 call void @dx.op.dispatchMesh
enable wgpu_mesh_shader;
var<task_payload> payload: u32;
@task @payload(payload) @workgroup_size(1)
fn main() -> @builtin(mesh_task_size) vec3u {
    while true { payload++; }
    return vec3u(1);
}
