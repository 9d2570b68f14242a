// The twin of meshes.glsl.
struct Payload { uint count; float3 corner; bool hidden; float2 places[2]; };

#ifdef AMPLIFICATION
groupshared Payload payload;
[numthreads(4, 2, 1)] void main(uint3 group : SV_GroupID, uint3 thread : SV_GroupThreadID) {
    payload.count = group.y;
    payload.corner = float3(1, 2, 3);
    payload.hidden = true;
    payload.places[0] = float2(4, 5);
    payload.places[1] = float2(6, thread.x);
    DispatchMesh(group.x, 2, 3, payload);
}
#endif

#ifdef MESH
struct Vertex { float2 place : LOC1; float4 position : SV_Position; };
struct Primitive { uint material : LOC2; uint layer : SV_RenderTargetArrayIndex; bool hidden : SV_CullPrimitive; };
[numthreads(8, 1, 1)] [outputtopology("triangle")]
void main(uint i : SV_GroupIndex, uint3 global : SV_DispatchThreadID, in payload Payload shared_data,
          out vertices Vertex points[24], out indices uint3 corners[8], out primitives Primitive faces[8]) {
    SetMeshOutputCounts(shared_data.count, 8);
    points[i].position = float4(shared_data.corner, 1);
    points[i].place = shared_data.places[1];
    corners[i] = uint3(i, 1, 2);
    faces[i].material = global.x;
    faces[i].layer = 3;
    faces[i].hidden = shared_data.hidden;
}
#endif
