#version 450
// The input is 0 at the pixel's centre. Its square averages 5/64 over the four standard samples.
//! stage vertex
//! stage pixel main --sample-shading
//! target rgba32float
//! draw 1x1 samples=4
//! expect target0 tolerance=0.001 f32 = 0.078125
//! in pixel
//! check {{LOC +0 .* sample}}
#ifdef VERTEX
layout(location = 0) out float from_centre;
void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);
    from_centre = gl_Position.x / 2;
}
#else
layout(location = 0) in float from_centre;
layout(location = 0) out vec4 colour;
void main() { colour = vec4(from_centre * from_centre); }
#endif
