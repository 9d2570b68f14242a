// Copying, zeroing or naming one needs no local array, so no limit applies.
//! check-not alloca
struct Data { a: array<u32, 100000000>, b: array<u32, 100000000> }
@group(0) @binding(0) var<storage, read_write> data: Data;
@compute @workgroup_size(1) fn main() {
    data.a = data.b;
    data.b = array<u32, 100000000>();
    _ = data.a;
}
