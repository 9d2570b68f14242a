#version 460
#extension GL_EXT_ray_tracing : require
// The six ray-tracing stages; rays.hlsl says the same in HLSL.
struct Inner { float weight; uvec2 ids; };
struct Payload { vec3 colour; uint depth; Inner inner[2]; bool done; double far; };
struct Attributes { vec3 normal; uint side; };
layout(set = 1, binding = 2) uniform accelerationStructureEXT scene;
layout(set = 0, binding = 3, rgba32f) uniform writeonly image2D image;
layout(shaderRecordEXT) buffer Record { vec4 tint; uint next; };

#ifdef RAY_GENERATION
layout(location = 0) rayPayloadEXT Payload payload;
layout(location = 1) callableDataEXT Inner data;
void main() {
    payload = Payload(vec3(1, 2, 3), gl_LaunchSizeEXT.z, Inner[](Inner(4, uvec2(5, 6)), Inner(7, gl_LaunchIDEXT.yx)), true, 9);
    traceRayEXT(scene, gl_RayFlagsOpaqueEXT, 0x7F, 2, 3, 4, tint.xyz, 0.5, vec3(10, 11, 12), 100, 0);
    data = payload.inner[1];
    executeCallableEXT(next, 1);
    imageStore(image, ivec2(gl_LaunchIDEXT.xy), vec4(payload.colour, data.weight));
}
#endif

#ifdef INTERSECTION
hitAttributeEXT Attributes attributes;
void main() {
    attributes = Attributes(gl_ObjectRayDirectionEXT, uint(gl_PrimitiveID));
    reportIntersectionEXT(gl_RayTminEXT, 5);
    attributes = Attributes(gl_ObjectRayOriginEXT, uint(gl_GeometryIndexEXT));
    reportIntersectionEXT(gl_RayTmaxEXT, 6);
}
#endif

#ifdef ANY_HIT
layout(location = 0) rayPayloadInEXT Payload payload;
hitAttributeEXT Attributes attributes;
void main() {
    payload.depth = attributes.side;
    payload.far = 2;
    if (gl_HitKindEXT == 5) ignoreIntersectionEXT;
    payload.inner[1].ids = uvec2(gl_InstanceID, gl_InstanceCustomIndexEXT);
    if (gl_IncomingRayFlagsEXT == 1) terminateRayEXT;
}
#endif

#ifdef CLOSEST_HIT
layout(location = 0) rayPayloadInEXT Payload payload;
hitAttributeEXT vec2 barycentrics;
void main() {
    payload.colour = gl_ObjectToWorldEXT[3];
    payload.inner[0].weight = gl_WorldToObjectEXT[2].y;
    payload.inner[1].weight = barycentrics.y;
    traceRayEXT(scene, 0, 0xFF, 0, 1, 0, gl_WorldRayOriginEXT, gl_HitTEXT, gl_WorldRayDirectionEXT, 50, 0);
}
#endif

#ifdef MISS
layout(location = 0) rayPayloadInEXT Payload payload;
void main() {
    payload.colour = gl_WorldRayDirectionEXT.zyx;
    payload.done = true;
    payload.far = double(tint.w);
}
#endif

#ifdef CALLABLE
layout(location = 0) callableDataInEXT Inner data;
void main() { data.ids = uvec2(data.ids.y, gl_LaunchIDEXT.z); }
#endif
