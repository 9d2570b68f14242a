// Dividing by zero, or the lowest value by -1, gives the dividend and no remainder. A remainder has the dividend's sign.
//! buffer 0:0 i32 = 7 0 0 0  -2147483648 -1 0 0  -7 2 0 0  7 -2 0 0
//! buffer 0:1 u32 = 7 0 0 0
//! dispatch 4
//! expect 0:0 i32 = _ _ 7 0  _ _ -2147483648 0  _ _ -3 -1  _ _ -3 1
//! expect 0:1 u32 = _ _ 7 0
//! check {{icmp eq i32 %\d+, -2147483648}}
@group(0) @binding(0) var<storage, read_write> ints: array<vec4i>;
@group(0) @binding(1) var<storage, read_write> uints: vec4u;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
    let v = ints[id.x];
    ints[id.x] = vec4i(v.xy, v.x / v.y, v.x % v.y);
    if id.x == 0 { uints = vec4u(uints.xy, uints.x / uints.y, uints.x % uints.y); }
}
