// Each listed resource must be in the root signature, so one that only dead code names is dropped.
// An unread vertex input stays, and an unread fragment input goes without moving the others.
//! in vertex
//! check {{LOC +4 +0 +xy }}
//! check-not dead_buffer
//! in pixel
//! check-not {{LOC +0 }}
//! check {{LOC +1 +2 +x }}
@group(0) @binding(0) var<uniform> dead_buffer: vec4f;
struct Varyings { @builtin(position) position: vec4f, @location(0) unread: f32, @location(1) read: f32 }
@vertex fn vs(@location(4) unread: vec2f) -> Varyings {
    let unused = dead_buffer.x;
    return Varyings();
}
@fragment fn fs(in: Varyings) -> @location(0) f32 { return in.read; }
