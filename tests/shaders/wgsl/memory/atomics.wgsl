// Minimum and maximum follow the type's sign, in both address spaces.
//! buffer 0:0 i32 = -5 u32 = 0xFFFFFFFB 4*0
//! dispatch 1
//! expect 0:0 i32 = 3 u32 = 3 0 1 8 i32 = -2
struct Data { int: atomic<i32>, uint: atomic<u32>, out: array<u32, 3>, lowest: i32 }
@group(0) @binding(0) var<storage, read_write> data: Data;
var<workgroup> counter: atomic<i32>;
@compute @workgroup_size(1) fn main() {
    atomicMax(&data.int, 3);
    atomicMin(&data.uint, 3);
    let missed = atomicCompareExchangeWeak(&data.uint, 4, 9);
    let taken = atomicCompareExchangeWeak(&data.uint, 3, 8);
    data.out = array(u32(missed.exchanged), u32(taken.exchanged), atomicExchange(&data.uint, missed.old_value));
    atomicSub(&counter, 2);
    atomicMin(&counter, 1);
    data.lowest = atomicLoad(&counter);
}
