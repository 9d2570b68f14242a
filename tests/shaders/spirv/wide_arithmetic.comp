#version 450
// Carries, borrows and the high halves of products.
//! buffer 0:0 u32 = 0xFFFFFFFE 0xFFFFFFFD 3 8*0
//! dispatch 1
//! expect 0:0 u32 = _ _ _ 1 1 5 1 0xFFFFFFFB 6 0xFFFFFFFF 0xFFFFFFFA
layout(binding = 0) buffer Data { uint a, b, three, sum, carry, difference, borrow, high, low; int signed_high, signed_low; };
void main() {
    sum = uaddCarry(a, three, carry);
    difference = usubBorrow(three, a, borrow);
    umulExtended(a, b, high, low);
    imulExtended(int(a), int(three), signed_high, signed_low);
}
