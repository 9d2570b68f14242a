// Direct3D 12 leaves a query that was never started undefined, so it does nothing and gives no hit.
//! options --dialect wgpu
//! check-not rayQuery_Proceed
//! check-not rayQuery_StateScalar
enable wgpu_ray_query;
@group(0) @binding(0) var<storage, read_write> out: u32;
@compute @workgroup_size(1) fn main() {
    var query: ray_query;
    out = u32(rayQueryProceed(&query)) + rayQueryGetCommittedIntersection(&query).kind;
}
