// The checker's own arithmetic. Each assertion fails the compile if it is false.
enable f16;
const_assert 0x1p-1074 > 0 && 0x1.8p1 == 3 && 1e23 == 0x1.52d02c7e14af6p76 && 0.1f == 0x1.99999ap-4f;
const_assert 2147483647i + 1i == i32(-2147483648) && 0u - 1u == 4294967295u && (1 << 40) >> 38 == 4;
const_assert -7 / 2 == -3 && -7 % 2 == -1 && -7.5 % 2 == -1.5 && -8i >> 1 == -4;
const_assert i32(3e10f) == 2147483520 && u32(-1.5) == 0 && u32(-1i) == 4294967295u && f16(2049.0) == 2048;
const_assert all(mat2x2(1, 2, 3, 4) * vec2(5, 6) == vec2(23, 34)) && all(vec2(5, 6) * mat2x2(1, 2, 3, 4) == vec2(17, 39));
const_assert determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 2)) == 6 && all(cross(vec3(1, 0, 0), vec3(0, 1, 0)) == vec3(0, 0, 1));
const_assert round(2.5) == 2 && fract(-0.25) == 0.75 && pow(2.0, 10.0) == 1024 && frexp(12.0).exp == 4;
const_assert firstLeadingBit(-2i) == 0 && extractBits(0xF0i, 4, 4) == -1 && insertBits(0u, 3u, 30, 2) == 0xC0000000u;
const_assert pack4x8snorm(vec4(1, -1, 0.5, 0)) == 0x0040817Fu && bitcast<u32>(vec2(1h, -2h)) == 0xC0003C00u;
const_assert array(vec2(1, 2), vec2(3.5, 4))[1].yx.y == 3.5;
@compute @workgroup_size(1) fn main() {}
