#version 450
// The fragment stage gives these distances no rows, and they must still share two.
//! options --pipeline
//! stage vertex
//! stage pixel
//! in vertex
//! check-count 3 {{SV_C(lip|ull)Distance +\d +\d+ +[xyzw]+ }}
#ifdef VERTEX
layout(location = 0) in vec4 position;
out float gl_ClipDistance[5], gl_CullDistance[3];
void main() {
    gl_Position = position;
    for (int i = 0; i < 5; i++) gl_ClipDistance[i] = position.x + i;
    gl_CullDistance = float[](position.y, position.z, position.w);
}
#else
layout(location = 0) out vec4 colour;
void main() { colour = vec4(1); }
#endif
