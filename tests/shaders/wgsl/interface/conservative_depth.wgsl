// With a promise about depth, DXIL wants any position at the centroid. Reading the face declares one, unread.
//! check SV_DepthLessEqual
requires fragment_depth;
@fragment fn fs(@builtin(front_facing) front: bool) -> @builtin(frag_depth, less) f32 { return f32(front); }
