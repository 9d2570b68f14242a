// DXIL counts the highest bit from the top, and gives -1 where WGSL's counts give 32.
//! buffer 0:0 i32 = 0 -1 40 -40 20*0
//! dispatch 1
//! expect 0:0 i32 = 0 -1 40 -40  -1 -1 5 5  -1 31 5 31  -1 0 3 3  32 0 26 0  32 0 3 3
@group(0) @binding(0) var<storage, read_write> data: array<vec4i, 6>;
@compute @workgroup_size(1) fn main() {
    let x = data[0];
    data[1] = firstLeadingBit(x);
    data[2] = vec4i(firstLeadingBit(vec4u(x)));
    data[3] = firstTrailingBit(x);
    data[4] = countLeadingZeros(x);
    data[5] = countTrailingZeros(x);
}
