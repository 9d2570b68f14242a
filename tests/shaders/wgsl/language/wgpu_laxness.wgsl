// What naga accepts although the specification forbids it.
//! options --dialect wgpu
//! buffer 0:0 u32 = 6 9*0
//! buffer 0:1 read u32 = 40
//! dispatch 1
//! expect 0:0 u32 = 6 5 12 6 1 3 40 40 8 2
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> counter: atomic<u32>;
var<private> total: u32;
fn add_total(to: ptr<private, u32>) { *to += total; }
@compute @workgroup_size(1i, 1u) fn main() {
    let six = out[0];
    let min = 5u;
    out[1] = min(six, min);
    out[2] = six << 33u;
    out[3] = six / 0u;
    out[4] = u32(six > 1 && six < 3 || six == 6);
    out[5] = vec2<u32>(f32(six) * 0.5).y;
    out[6] = atomicLoad(&counter);
    out[7] = counter;
    total = 4;
    add_total(&total);
    out[8] = total;
    if out[0] > 0 { workgroupBarrier(); }
    abs(six);
    out[9] = vec3<u32>(2.5).z;
}
