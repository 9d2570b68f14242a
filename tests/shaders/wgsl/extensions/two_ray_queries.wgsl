// Each variable is a query of its own, also where one function is inlined twice.
//! options --dialect wgpu
//! check-count 2 call i32 @dx.op.allocateRayQuery
//! check-count 2 ; RayQuery_CommittedRayT
enable wgpu_ray_query;
@group(0) @binding(0) var<storage, read_write> out: f32;
@group(0) @binding(1) var scene: acceleration_structure;
fn distance_along(direction: vec3f) -> f32 {
    var query: ray_query;
    rayQueryInitialize(&query, scene, RayDesc(0, 0xFF, 0, 100, vec3f(), direction));
    while rayQueryProceed(&query) { rayQueryConfirmIntersection(&query); }
    return rayQueryGetCommittedIntersection(&query).t;
}
@compute @workgroup_size(1) fn main() { out = distance_along(vec3f(1, 0, 0)) + distance_along(vec3f(0, 1, 0)); }
