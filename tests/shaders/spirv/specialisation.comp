#version 450
// Constants set by id or by name decide values, an array's length and the workgroup size, open or not.
//! options --override 0=3 --override scale=-1.5 --override 2=true
//! variant --open-all
//! buffer 0:0 f32 = 4*0
//! dispatch 1
//! expect 0:0 f32 = -9 -10.5 -12 0
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const float scale = 1;
layout(constant_id = 2) const bool counted = false;
layout(binding = 0) buffer Out { float results[]; };
shared float scratch[gl_WorkGroupSize.x * 2];
void main() { results[gl_LocalInvocationIndex] = scale * (gl_LocalInvocationIndex + (counted ? scratch.length() : 0)); }
