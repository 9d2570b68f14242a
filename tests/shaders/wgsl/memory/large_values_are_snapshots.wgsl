// A large value stays in memory, yet later writes to where it came from must not show in it.
//! buffer 0:0 u32 = 0..100 3*0
//! dispatch 1
//! expect 0:0 u32 = 0..100 1 1 500
struct Data { items: array<u32, 100>, out: array<u32, 3> }
@group(0) @binding(0) var<storage, read_write> data: Data;
var<private> copy: array<u32, 100>;
fn after_clearing(items: array<u32, 100>, i: u32) -> u32 {
    copy = array<u32, 100>();
    return items[i];
}
@compute @workgroup_size(1) fn main() {
    let i = data.items[1];
    let before = data.items;
    copy = data.items;
    data.items[i] = 500;
    data.out = array(before[i], after_clearing(copy, i), data.items[i]);
    data.items = before;
}
