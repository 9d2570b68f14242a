// Each round of a loop has new, zeroed variables.
//! buffer 0:0 u32 = 3 0
//! dispatch 1
//! expect 0:0 u32 = 3 6
@group(0) @binding(0) var<storage, read_write> data: array<u32, 2>;
@compute @workgroup_size(1) fn main() {
    for (var i = 0u; i < data[0]; i++) {
        var one: u32;
        var many: array<u32, 100>;
        one++;
        many[i / 8]++;
        data[1] += one + many[0];
    }
}
