// A discarded invocation becomes a helper, so its neighbour's derivative still sees what it computes afterwards.
//! target r32float
//! draw 2x2
//! expect target0 f32 = 0 2 0 2
//! in pixel
//! check-count 1 ret void
//! check @dx.op.discard
//! check-then DerivFineX
@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1);
}
@fragment fn fs(@builtin(position) p: vec4f) -> @location(0) f32 {
    var x = p.x;
    if x < 1 {
        discard;
        x *= 2;
    } else {
        x += 1.5;
    }
    return dpdxFine(x);
}
