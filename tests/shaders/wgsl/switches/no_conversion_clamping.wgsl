// Only the bare casts remain.
//! options --no-conversion-clamping
//! check-not {{FMin|FMax}}
//! check fptosi
//! check fptoui
@fragment fn main(@location(0) v: vec2f) -> @location(0) u32 { return u32(i32(v.x)) + u32(v.y); }
