// The descriptor bounds a runtime-sized array, but only if the byte offset has not wrapped round to the start.
//! buffer 0:0 u32 = 0x3FFFFFFF 1 2 3
//! dispatch 1
//! expect 0:0 u32 = 0x3FFFFFFF 1 2 3
//! check-not getDimensions
struct Data { index: u32, items: array<u32> }
@group(0) @binding(0) var<storage, read_write> data: Data;
@compute @workgroup_size(1) fn main() {
    let i = data.index;
    data.items[i] = 9;
    data.items[i + 2] = 9;
}
