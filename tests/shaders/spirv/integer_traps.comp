#version 450
// A modulus takes the divisor's sign, DXIL counts the highest bit from the top, and its bit fields read 32 as 0.
//! buffer 0:0 i32 = -7 3 0 32 256 0 0 0 0 0 0 0 0
//! dispatch 1
//! expect 0:0 i32 = _ _ _ _ _ 2 -2 8 -1 2 -7 -7 2
layout(binding = 0) buffer Data { int a, b, zero, width, power, results[]; };
void main() {
    results[0] = a % b;
    results[1] = -a % -b;
    results[2] = findMSB(power);
    results[3] = findMSB(zero);
    results[4] = findMSB(a);
    results[5] = bitfieldExtract(a, zero, width);
    results[6] = bitfieldInsert(b, a, zero, width);
    results[7] = int(mod(float(a), float(b)));
}
