#version 460
#extension GL_EXT_ray_query : require
// A query that is a global is allocated once, at the top.
//! check-count 1 = call i32 @dx.op.allocateRayQuery
//! check-then ; RayQuery_CommitNonOpaqueTriangleHit
//! check-then ; RayQuery_CommittedRayT
//! check-not = phi i32
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) buffer Data { vec3 direction; float distance; };
rayQueryEXT query;
void main() {
    if (distance > 0) rayQueryInitializeEXT(query, scene, 0, 0xFF, vec3(0), 0, direction, distance);
    while (rayQueryProceedEXT(query)) rayQueryConfirmIntersectionEXT(query);
    distance = rayQueryGetIntersectionTEXT(query, true);
}
