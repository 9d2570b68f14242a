struct Twice { @location(0) a: f32, @location(0) b: f32 } //! error location 0 is used twice
@vertex fn a() -> @location(0) vec4f { return vec4f(); } //! error must return @builtin(position)
@fragment fn b(x: f32) {} //! error needs @builtin or @location
@fragment fn c(@location(0) x: u32) {} //! error needs @interpolate(flat)
@fragment fn d(@builtin(vertex_index) x: u32) {} //! error cannot be a fragment shader's input
@fragment fn e(@builtin(position) x: vec3f) {} //! error must be vec4<f32>
@fragment fn f(@location(0) @interpolate(flat, centroid) x: f32) {} //! error 'first' or 'either'
@fragment fn g(@location(0) @invariant x: f32) {} //! error can be @invariant
@fragment fn h(@builtin(primitive_index) x: u32) {} //! error enable primitive_index;
@compute fn i() {} //! error needs @workgroup_size
@compute @workgroup_size(1i, 2u) fn j() {} //! error must be u32
fn k() { i(); } //! error is an entry point
