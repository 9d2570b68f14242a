// A `var` with no initializer is zero each time its declaration runs. Dawn gets this wrong, so random programs avoid it.
//! buffer 0:0 u32 = 3 9 9 9
//! dispatch 1
//! expect 0:0 u32 = 3 2 2 2
@group(0) @binding(0) var<storage, read_write> data: array<u32, 4>;
@compute @workgroup_size(1) fn main() {
    for (var i = 0u; i < data[0]; i++) {
        var single: u32;
        var several: array<u32, 70>;
        single++;
        several[data[0]]++;
        data[i + 1] = single + several[data[0]];
    }
}
