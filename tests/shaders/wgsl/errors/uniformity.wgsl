enable subgroups;
var<private> lane: i32;
var<workgroup> cells: array<i32, 4>;
fn in_branch() { if lane > 0 { workgroupBarrier(); } } //! error uniform control flow
fn after_return() { if lane > 0 { return; } storageBarrier(); } //! error uniform control flow
fn next_iteration() {
    var x = 0;
    loop {
        if x > 0 { break; }
        workgroupBarrier(); //! error uniform control flow
        x = lane;
    }
}
fn carried_by_break() {
    var x = 0;
    for (var i = 0; i < 4; i++) { x = lane; if i == 2 { break; } x = 0; }
    if x > 0 { workgroupBarrier(); } //! error uniform control flow
}
fn partly_overwritten() {
    var v = vec2(lane);
    v.x = 0;
    if v.x > 0 { workgroupBarrier(); } //! error uniform control flow
}
fn clear(p: ptr<function, i32>) -> bool { *p = 0; return true; }
fn perhaps_overwritten(c: bool) {
    var x = lane;
    _ = c && clear(&x);
    if x > 0 { workgroupBarrier(); } //! error uniform control flow
}
fn wait_if(c: bool) { if c { textureBarrier(); } } //! error uniform control flow
fn through_parameter() { wait_if(true); wait_if(lane > 0); }
fn pointer() { _ = workgroupUniformLoad(&cells[lane]); } //! error this argument of 'workgroupUniformLoad'
fn delta() { _ = subgroupShuffleUp(1, u32(lane)); } //! error subgroup_uniformity
fn one_subgroup() { if subgroupAny(lane > 0) { workgroupBarrier(); } } //! error uniform control flow
fn short_circuit() { _ = lane > 0 && dpdx(1.0) > 0; } //! error derivative_uniformity
