#version 450
// Specialisation makes a zero divisor and an index out of range, both of which the validator refuses as literals.
//! options --override 0=0 --override 1=9
//! check-not {{udiv i32 %\d+, 0}}
layout(constant_id = 0) const uint divisor = 1;
layout(constant_id = 1) const uint index = 1;
layout(binding = 0) buffer Data { uint x; };
shared uint few[4];
void main() { few[x] = x / divisor, x = few[index + gl_LocalInvocationID.x]; }
