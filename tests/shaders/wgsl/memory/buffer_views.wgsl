// An offset is rounded down to the type's alignment, a size to whole elements, and views may overlap.
//! buffer 0:0 u32 = 0..104
//! buffer 0:1 u32 = 13 4*0
//! dispatch 1
//! expect 0:0 u32 = 0 0..100 101 102 103
//! expect 0:1 u32 = 2 3 3 416 7
@group(0) @binding(0) var<storage, read_write> bytes: buffer;
@group(0) @binding(1) var<storage, read_write> out: array<u32, 5>;
var<workgroup> scratch: buffer<16>;
@compute @workgroup_size(1) fn main() {
    let offset = out[0];
    let pair = *bufferView<vec2u>(&bytes, offset);
    *bufferView<vec4u>(&scratch, 0) = vec4u(4, 5, 6, 7);
    out = array(pair.x, pair.y, arrayLength(bufferArrayView<array<u32>>(&bytes, 8, offset)), bufferLength(&bytes),
                *bufferView<u32>(&scratch, offset));
    *bufferView<array<u32, 100>>(&bytes, 4) = *bufferView<array<u32, 100>>(&bytes, 0);
}
