// WGSL's position is at the pixel's centre, so a shader that reads it cannot pass on its promise about depth.
//! check-not SV_DepthGreaterEqual
//! check-not centroid
requires fragment_depth;
@fragment fn fs(@builtin(position) p: vec4f) -> @builtin(frag_depth, greater) f32 { return p.z + 0.5; }
