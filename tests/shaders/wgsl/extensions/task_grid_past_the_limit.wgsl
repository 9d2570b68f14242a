// Direct3D 12 leaves more than 2^22 groups undefined, so none are launched.
//! options --dialect wgpu
//! check (i32 173, i32 0, i32 0, i32 0,
enable wgpu_mesh_shader;
var<task_payload> payload: u32;
@task @payload(payload) @workgroup_size(1) fn main() -> @builtin(mesh_task_size) vec3u { return vec3u(1024, 1024, 5); }
