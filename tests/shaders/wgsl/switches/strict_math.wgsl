// No float operation may be reordered.
//! options --strict-math
//! check fmul float
//! check-not {{ fast }}
@fragment fn main(@location(0) v: vec3f) -> @location(0) f32 { return select(v.x * v.y + v.z, 1, v.x < v.y); }
