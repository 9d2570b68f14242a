// The length leaves out the header, and a last element that is incomplete.
//! buffer 0:0 u32 = 12*0
//! dispatch 1
//! expect 0:0 u32 = 3
struct Item { a: u32, b: u32, c: u32 }
struct Data { length: u32, items: array<Item> }
@group(0) @binding(0) var<storage, read_write> data: Data;
@compute @workgroup_size(1) fn main() { data.length = arrayLength(&data.items); }
