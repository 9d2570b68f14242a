// Once inlined these are derivatives of constants, and the validator refuses one of an infinity.
//! check-not Deriv
//! target rgba32float
//! draw 1x1
//! expect target0 f32 = 0 0 0 _
fn slopes(x: f32) -> vec3f { return vec3f(dpdxCoarse(x), dpdyFine(x), fwidth(x)); }
fn square(x: f32) -> f32 { return x * x; }
@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1);
}
@fragment fn main() -> @location(0) vec4f { return vec4f(slopes(square(3)), dot(slopes(square(1e30)), vec3f(1))); }
