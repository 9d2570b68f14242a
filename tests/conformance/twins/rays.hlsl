// The twin of rays.glsl.
struct Inner { float weight; uint2 ids; };
struct Payload { float3 colour; uint depth; Inner inner[2]; bool done; double far; };
struct Attributes { float3 normal; uint side; };
RaytracingAccelerationStructure scene : register(t2, space1);
RWTexture2D<float4> image : register(u3);
cbuffer Record : register(b0, space252) { float4 tint; uint next; };

#ifdef RAY_GENERATION
[shader("raygeneration")] void main() {
    Payload payload = {1, 2, 3, DispatchRaysDimensions().z, 4, 5, 6, 7, DispatchRaysIndex().yx, true, 9};
    RayDesc ray = {tint.xyz, 0.5, 10, 11, 12, 100};
    TraceRay(scene, RAY_FLAG_FORCE_OPAQUE, 0x7F, 2, 3, 4, ray, payload);
    Inner data = payload.inner[1];
    CallShader(next, data);
    image[DispatchRaysIndex().xy] = float4(payload.colour, data.weight);
}
#endif

#ifdef INTERSECTION
[shader("intersection")] void main() {
    Attributes first = {ObjectRayDirection(), PrimitiveIndex()};
    ReportHit(RayTMin(), 5, first);
    Attributes second = {ObjectRayOrigin(), GeometryIndex()};
    ReportHit(RayTCurrent(), 6, second);
}
#endif

#ifdef ANY_HIT
[shader("anyhit")] void main(inout Payload payload, Attributes attributes) {
    payload.depth = attributes.side;
    payload.far = 2;
    if (HitKind() == 5) IgnoreHit();
    payload.inner[1].ids = uint2(InstanceIndex(), InstanceID());
    if (RayFlags() == 1) AcceptHitAndEndSearch();
}
#endif

#ifdef CLOSEST_HIT
[shader("closesthit")] void main(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
    payload.colour = ObjectToWorld4x3()[3];
    payload.inner[0].weight = WorldToObject4x3()[2].y;
    payload.inner[1].weight = attributes.barycentrics.y;
    RayDesc ray = {WorldRayOrigin(), RayTCurrent(), WorldRayDirection(), 50};
    TraceRay(scene, 0, 0xFF, 0, 1, 0, ray, payload);
}
#endif

#ifdef MISS
[shader("miss")] void main(inout Payload payload) {
    payload.colour = WorldRayDirection().zyx;
    payload.done = true;
    payload.far = tint.w;
}
#endif

#ifdef CALLABLE
[shader("callable")] void main(inout Inner data) { data.ids = uint2(data.ids.y, DispatchRaysIndex().z); }
#endif
