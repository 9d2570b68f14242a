// Small integers are denormals as floats, which a GPU may flush, so a mixed run of words moves as integers.
//! buffer 0:0 f32 = 1.5 u32 = 1 2 f32 = 2.5 u32 = 5*0
//! dispatch 1
//! expect 0:0 f32 = 1.5 u32 = 1 2 f32 = 2.5  1.5 u32 = 1 2 f32 = 2.5 u32 = 2
//! check-not {{bufferLoad.f32|bufferStore.f32}}
struct Mixed { a: f32, b: u32, c: u32, d: f32 }
struct Data { source: Mixed, copy: Mixed, bits: f32 }
@group(0) @binding(0) var<storage, read_write> data: Data;
@compute @workgroup_size(1) fn main() {
    data.copy = data.source;
    data.bits = bitcast<f32>(data.source.c);
}
