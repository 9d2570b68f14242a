// DXIL's Exp and Log are in base 2, its Fma is for doubles, and its Round_ne takes ties to even.
//! buffer 0:0 f32 = 2 2.5 3.5 -0.5 4*0
//! dispatch 1
//! expect 0:0 tolerance=0.0001 f32 = 7.389056 0.693147 8.5 5.656854  2 4 0 4
@group(0) @binding(0) var<storage, read_write> data: array<vec4f, 2>;
@compute @workgroup_size(1) fn main() {
    let x = data[0];
    data[0] = vec4f(exp(x.x), log(x.x), fma(x.x, x.y, x.z), pow(x.x, x.y));
    data[1] = vec4f(round(x.yzw), exp2(x.x));
}
