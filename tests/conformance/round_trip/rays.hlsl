// profiles: lib_6_5 lib_6_7 lib_6_9
GlobalRootSignature global = { "SRV(t0), DescriptorTable(UAV(u0))" };
LocalRootSignature local = { "RootConstants(num32BitConstants = 4, b1)" };
TriangleHitGroup group = { "any", "closest" };
SubobjectToExportsAssociation association = { "local", "group;miss" };
RaytracingShaderConfig sizes = { 32, 8 };
RaytracingPipelineConfig1 depth = { 2, RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES };

struct Payload { float4 colour; float2x2 frame; };
RaytracingAccelerationStructure scene : register(t0);
RWTexture2D<unorm float4> image : register(u0);
static float seed = image[uint2(0, 0)].x;

float3 imported(inout Payload payload, float scale);
export float2x2 exported(float2x2 m, out bool2 signs) { signs = m[0] < seed; return transpose(m); }
[noinline] float apart(float x) { return x * seed; }

[shader("raygeneration")] void generate() {
    Payload payload = (Payload)0;
    RayDesc ray = { imported(payload, seed), 0, float3(0, 0, 1), apart(100) };
    TraceRay(scene, 0, 255, 0, 1, 0, ray, payload);
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, 0, 255, ray);
    while (query.Proceed()) query.CommitNonOpaqueTriangleHit();
    image[DispatchRaysIndex().xy] = payload.colour * query.CommittedRayT();
}
[shader("anyhit")] void any(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    if (hit.barycentrics.x > 0.5) IgnoreHit();
}
[shader("closesthit")] void closest(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.frame = (float2x2)ObjectToWorld3x4();
}
[shader("miss")] void miss(inout Payload payload) { CallShader(1, payload); }
