#version 450
// glslang copies a constant array into a variable to index it. That stays a table, unless the shader changes it.
//! buffer 0:0 i32 = 17 0 0
//! dispatch 1
//! expect 0:0 i32 = 17 59 60
//! check-count 1 = alloca
layout(binding = 0) buffer Data { int i, read, changed; };
const int primes[20] = int[](1, 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67);
void main() {
    read = primes[i];
    int copy[20] = primes;
    copy[i]++;
    changed = copy[17];
}
