@group(0) @binding(0) var<uniform> first: f32;
@group(0) @binding(0) var<uniform> second: f32; //! error uses two resources
var<workgroup> tile: f32;
fn slope(x: f32) -> f32 { return dpdx(x); } //! error cannot be used in a compute shader
@compute @workgroup_size(1) fn a() { _ = slope(1); }
@fragment fn b() { _ = tile; } //! error cannot be used in a fragment shader
@fragment fn c() { _ = first + second; }
@fragment fn fine() { _ = second; }
