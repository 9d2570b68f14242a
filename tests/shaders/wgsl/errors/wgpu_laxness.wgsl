// Where the wgpu dialect's laxness ends.
//! options --dialect wgpu
@group(0) @binding(0) var depth: texture_depth_2d;
@group(0) @binding(1) var nearest: sampler;
var<workgroup> short: atomic<u16>; //! error 'atomic' takes
const INFINITY = 1.0 / 0.0;
const DERIVED = INFINITY - 1;
const BITS = bitcast<f32>(0x7f800000u); //! error has no value that f32 can hold
fn f(v: vec2u) {
    _ = DERIVED; //! error 'DERIVED' has no value
    _ = pow(-2.0, 0.5); //! error has no value
    _ = v >> 1u; //! error there is no operator
    _ = 1u > 0f; //! error there is no operator
    _ = bitcast<f16>(v.x); //! error cannot be bitcast
    _ = i16(32768); //! error outside the range of i16
    _ = textureGather(1, depth, nearest, vec2f()); //! error must be texture_depth_2d
}
struct Inputs {
    @location(0) matrix: mat2x2f, //! error a location holds a number
    @location(1) @interpolate(linear) count: u32, //! error only be interpolated as 'flat'
    @builtin(position) position: vec3f, //! error position must be vec4<f32>
}
struct Repeated {
    @location(0) first: f32,
    @location(0) second: f32, //! error used twice
}
struct Blended { @location(0) @blend_src(1) color: vec4f } //! error dual-source blending needs
@fragment fn first(inputs: Inputs) -> Repeated { return Repeated(); }
@fragment fn second() -> Blended { return Blended(); }
struct Mesh { @builtin(vertices) vertices: u32 } //! error must be a fixed-size array
var<workgroup> mesh: Mesh;
@mesh(mesh) @workgroup_size(1) fn third() {}
