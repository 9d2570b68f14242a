// Neither naga nor DXIL has atomics of 16 bits, and an abstract number must fit.
//! options --dialect wgpu
var<workgroup> counter: atomic<u16>; //! error 'atomic' takes i32, u32, i64 or u64, not u16
const too_large: i16 = 32768; //! error 32768 is outside the range of i16
