// The ray is not examined, and no call hangs on the query's state.
//! options --dialect wgpu --no-ray-query-tracking
//! check rayQuery_TraceRayInline
//! check-then rayQuery_Proceed
//! check-not br i1
enable wgpu_ray_query;
@group(0) @binding(0) var<storage, read_write> out: u32;
@group(0) @binding(1) var scene: acceleration_structure;
@group(0) @binding(2) var<uniform> ray: RayDesc;
@compute @workgroup_size(1) fn main() {
    var query: ray_query;
    rayQueryInitialize(&query, scene, ray);
    out = u32(rayQueryProceed(&query));
}
