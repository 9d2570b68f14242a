#version 450
// Five clip and three cull distances share two rows of four.
//! check {{SV_ClipDistance +0 +30 +xyzw }}
//! check {{SV_ClipDistance +1 +31 +x }}
//! check {{SV_CullDistance +1 +31 +yzw }}
layout(location = 0) in vec4 position;
out float gl_ClipDistance[5], gl_CullDistance[3];
void main() {
    gl_Position = position;
    for (int i = 0; i < 5; i++) gl_ClipDistance[i] = position.x + i;
    gl_CullDistance = float[](position.y, position.z, position.w);
}
