struct Flags { on: bool }
var a: f32; //! error needs an address space
var<function> b: f32; //! error inside a function
var<uniform> c: f32; //! error needs @group and @binding
@group(0) @binding(0) var<uniform> d: Flags; //! error not host-shareable
@group(0) @binding(1) var<uniform> e: array<f32>; //! error only storage can be runtime-sized
@group(0) @binding(2) var<storage> f: atomic<u32>; //! error must be 'read_write'
var<private> g: atomic<u32>; //! error atomics need storage or workgroup
var<workgroup> h = 1; //! error can have an initializer
var<immediate> i: array<f32, 2>; //! error cannot hold arrays
override j: vec2f; //! error must be a scalar
@id(1) override k = 1;
@id(1) override l = 2; //! error two overrides have the id 1
const m = k + 1; //! error known only when a pipeline is created
const_assert 1 > 2; //! error assertion is false
