// Local, shared and constant arrays have no bounds of their own, and a sized array in a buffer has neighbours.
//! buffer 0:0 u32 = 1000  1 2 3 4  5*0
//! buffer 0:1 uniform u32 = 0..16
//! dispatch 1
//! expect 0:0 u32 = 1000  1 2 3 9  6 7 80 4 3
struct Data { index: u32, sized: array<u32, 4>, out: array<u32, 5> }
struct Rows { sized: array<vec4u, 2>, later: array<vec4u, 2> }
@group(0) @binding(0) var<storage, read_write> data: Data;
@group(0) @binding(1) var<uniform> rows: Rows;
var<workgroup> group: array<u32, 8>;
const table = array(10u, 20, 30, 40, 50, 60, 70, 80);
@compute @workgroup_size(1) fn main() {
    let i = data.index;
    var local: array<u32, 8>;
    local[i] = 6;
    group[-i32(i)] = 7;
    data.sized[i] = 9;
    data.out = array(local[7], group[7], table[i], rows.sized[i].x, rows.sized[0][i]);
}
