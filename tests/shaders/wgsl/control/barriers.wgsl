// All three wait for the group (1). The first orders groupshared memory (8), and the others need a UAV fence (2).
//! check barrier(i32 80, i32 9)
//! check-count 2 barrier(i32 80, i32 3)
@group(0) @binding(0) var<storage, read_write> n: u32;
@compute @workgroup_size(2) fn main() {
    workgroupBarrier();
    n++;
    storageBarrier();
    n++;
    textureBarrier();
    n++;
}
