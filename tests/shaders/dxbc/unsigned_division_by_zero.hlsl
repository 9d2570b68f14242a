// DXBC's udiv gives all ones for a zero divisor, where LLVM's is undefined.
//! buffer 0:0 u32 = 7 0 9 2
//! dispatch 2
//! expect 0:0 u32 = 0xffffffff 0 4 2
//! in compute
//! check @dx.op.binaryWithTwoOuts.i32(i32 {{\d+}},
RWByteAddressBuffer data : register(u0);
[numthreads(1, 1, 1)] void main(uint id : SV_DispatchThreadID) {
    data.Store(8 * id, data.Load(8 * id) / data.Load(8 * id + 4));
}
