#version 450
// DXIL has roots only of floats. These lie outside their range, or need more than their digits.
//! buffer 0:0 f64 = 2 1e300 0 4e-300 4*0
//! dispatch 1
//! expect 0:0 tolerance=1e-14 f64 = _ _ _ _ 1.4142135623730951 1 0 5
layout(binding = 0) buffer Data { dvec4 x, y; };
void main() { y = dvec4(sqrt(x.x), sqrt(x.y) * 1e-150lf, sqrt(x.z), inversesqrt(x.w) * 1e-149lf); }
