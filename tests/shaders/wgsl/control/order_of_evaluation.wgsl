// Left to right, with the target first. An update loads its target before it computes the value.
//! buffer 0:0 u32 = 8*0
//! dispatch 1
//! expect 0:0 u32 = 0 2 0 12 23 3 5 0
@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
var<private> n: u32;
fn next() -> u32 {
    n++;
    return n;
}
@compute @workgroup_size(1) fn main() {
    out[next()] = next();
    n = 1;
    out[3] = 10 * n + next();
    out[4] = 10 * n;
    out[4] += next();
    if n == 0 && next() > 0 { n = 99; }
    out[5] = n;
    n = 2;
    n += next();
    out[6] = n;
}
