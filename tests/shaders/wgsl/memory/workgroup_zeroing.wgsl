// Stores and then a barrier, since an initialiser races on some GPUs. Nested arrays become flat ones of scalars.
//! check addrspace(3) global [600 x float] undef
//! check addrspace(3) global [100 x i32] undef
//! check store i32 0, i32 addrspace(3)*
//! check-then store float 0.0, float addrspace(3)*
//! check-then barrier(i32 80, i32 9)
//! check-then load
struct Cell { corners: array<vec3f, 2>, flag: bool }
var<workgroup> cells: array<array<Cell, 10>, 10>;
@group(0) @binding(0) var<storage, read_write> out: vec3f;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
    let cell = &cells[i / 8][i % 8];
    if cell.flag { out = cell.corners[i % 2]; }
    cells[i][0] = Cell(array(out, out), true);
}
