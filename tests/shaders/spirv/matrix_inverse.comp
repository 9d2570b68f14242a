#version 450
// The matrices are not symmetric, so a transposed adjugate would show.
//! buffer 0:0 f32 = 1 2 3 4  1 0 5 0 2 1 6 0 3 4 0 0  1 0 0 0 2 1 0 0 0 0 2 0 3 4 5 1
//! dispatch 1
//! expect 0:0 tolerance=0.0001 f32 = -2 1 1.5 -0.5  -24 20 -5 _ 18 -15 4 _ 5 -4 1 _  1 0 0 0 -2 1 0 0 0 0 0.5 0 5 -4 -2.5 1
layout(binding = 0) buffer Data { mat2 a; mat3 b; mat4 c; };
void main() { a = inverse(a), b = inverse(b), c = inverse(c); }
