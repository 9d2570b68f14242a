#version 450
// Direct3D 12 allows only 64 invocations in z, so the group becomes one row.
//! options --override 0=70
//! buffer 0:0 u32 = 0 0
//! dispatch 1 1 2
//! expect 0:0 u32 = 140 19460
layout(local_size_x = 2, local_size_z_id = 0) in;
layout(binding = 0) buffer Out { uint x, z; };
void main() { atomicAdd(x, gl_GlobalInvocationID.x), atomicAdd(z, gl_GlobalInvocationID.z); }
