// Consecutive cases of one clause become one comparison, also where they start below zero.
//! buffer 0:0 i32 = -9 -8 -4 -3 4
//! dispatch 5
//! expect 0:0 i32 = 0 1 1 0 0
//! check-not switch
@group(0) @binding(0) var<storage, read_write> data: array<i32>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
    switch data[id.x] {
        case -8, -7, -6, -5, -4: { data[id.x] = 1; }
        default: { data[id.x] = 0; }
    }
}
