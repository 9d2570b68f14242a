#version 450
// Outputs of nested calls, with early returns inside a loop.
//! buffer 0:0 i32 = 5 0 0
//! dispatch 1
//! expect 0:0 i32 = 5 3 6
layout(binding = 0) buffer Data { int limit, rounds, total; };
int sum;
bool grow(inout int n) {
    sum += ++n;
    if (sum > limit) return true;
    return false;
}
int count() {
    for (int n = 0;;)
        if (grow(n)) return n;
}
void main() { sum = 0, rounds = count(), total = sum; }
