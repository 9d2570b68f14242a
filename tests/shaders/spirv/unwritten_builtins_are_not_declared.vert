#version 450
// GLSL declares the distances and the point size in every shader. Direct3D 12 would clip by a distance of garbage.
//! check SV_Position
//! check-not SV_ClipDistance
//! check-not SV_CullDistance
//! check-count 4 call void @dx.op.storeOutput
void main() {
    gl_Position = vec4(1);
    gl_PointSize = 4;
}
