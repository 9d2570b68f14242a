// 16-bit integers wrap, shift, divide and convert at their own width, at run time and as constants.
//! options --dialect wgpu
//! buffer 0:0 read i16 = -32768 -1 0 300 7 0 0 0
//! buffer 0:1 i32 = 24*0
//! buffer 0:2 u16 = 8*9
//! buffer 0:3 uniform u16 = 1 2 3 4 5 6 7 8
//! dispatch 1
//! expect 0:1 i32 = -32768 0 300 24464 600 -16384 16384 65535 -1 1 32767 0 32752 32752 24464 30 16 -3 -1 8 1 11
//! expect 0:2 u16 = 5 9 9 9 65535 0 300 9
enable wgpu_int16;
struct Halves { first: u16, rest: vec3<u16> }
@group(0) @binding(0) var<storage> numbers: array<i16, 8>;
@group(0) @binding(1) var<storage, read_write> out: array<i32>;
@group(0) @binding(2) var<storage, read_write> halves: Halves;
@group(0) @binding(3) var<uniform> given: Halves;
var<workgroup> tile: array<u16, 2>;
override step: i16 = 4;
@compute @workgroup_size(1) fn main() {
    let least = numbers[0];
    let minus_one = numbers[1];
    let zero = numbers[2];
    let large = numbers[3];
    let seven = numbers[4];
    out[0] = i32(least / minus_one);
    out[1] = i32(least % minus_one);
    out[2] = i32(large / zero);
    out[3] = i32(large * large);
    out[4] = i32(large << u32(seven + 10));
    out[5] = i32(least >> 1);
    out[6] = i32(u16(least) >> 1);
    out[7] = i32(bitcast<u16>(minus_one));
    out[8] = i32(min(minus_one, seven));
    out[9] = i32(u16(minus_one) > u16(seven));
    out[10] = i32(i16(f32(large) * 1000));
    out[11] = i32(u16(f32(minus_one)));
    out[12] = i32(i16(f16(large) * 110));
    out[13] = i32(i16(33000h));
    out[14] = i32(i16(300) * i16(300));
    var table = array<i16, 3>(10, 20, 30);
    out[15] = i32(table[u16(seven - 5)]);
    out[16] = i32(abs(minus_one * 16));
    out[17] = i32(-seven % 4);
    out[18] = i32(sign(least));
    out[19] = i32(firstLeadingBit(large));
    tile[seven & 1]++;
    out[20] = i32(tile[1] + tile[0]);
    out[21] = i32(seven + step);
    halves.first = given.rest.x;
    halves.rest = vec3<u16>(vec3(minus_one, zero, large));
}
