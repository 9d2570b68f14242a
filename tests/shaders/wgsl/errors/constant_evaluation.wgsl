// What has a defined result at run time is an error in a const-expression, even beside a run-time operand.
const a = 1 / 0; //! error division by zero
const b = 9223372036854775807 + 1; //! error no value that abstract-int can hold
const c = i32(-2147483648) / -1i; //! error no value that i32 can hold
const d = 1i << 31; //! error no value that i32 can hold
const e = 3e38f * 2; //! error no value that f32 can hold
const f: u32 = -1; //! error outside the range of u32
const g = sqrt(-1.0); //! error sqrt of -1.0
const h = bitcast<f32>(0x7f800000u); //! error no value that f32 can hold
const i = pack2x16float(vec2(65536.0)); //! error no value that f16 can hold
const skipped = false && 1 / 0 == 0;
fn run_time(x: u32, y: f32) {
    _ = x % 0; //! error division by zero
    _ = x >> 32; //! error from 0 to 31
    _ = clamp(y, 2, 1); //! error is above its high bound
    _ = smoothstep(1, 1, y); //! error both of smoothstep's edges
    _ = extractBits(x, 30, 3); //! error do not fit in 32
    _ = ldexp(y, 129); //! error at most 128
}
