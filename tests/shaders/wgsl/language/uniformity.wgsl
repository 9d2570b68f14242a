// What the analysis must accept, and how filters change its severity.
enable subgroups;
diagnostic(warning, derivative_uniformity);
var<private> lane: i32;
var<workgroup> flag: bool;
fn clear(p: ptr<function, i32>) { *p = 0; }
fn slopes() {
    if lane > 0 { _ = dpdx(1.0); } //! warning derivative_uniformity
    if lane > 1 @diagnostic(off, derivative_uniformity) { _ = dpdy(1.0); }
}
@compute @workgroup_size(8) fn main(@builtin(workgroup_id) group: vec3u, @builtin(subgroup_id) subgroup: u32) {
    var x = lane;
    if x > 0 { x++; }
    workgroupBarrier();
    clear(&x);
    if x == 0 && group.x == 0 && workgroupUniformLoad(&flag) { workgroupBarrier(); }
    var v = vec2(lane);
    v.yx = vec2(1, 2);
    if v.x > 0 { workgroupBarrier(); }
    if subgroup == 0 && subgroupAny(group.x > 0) { _ = subgroupElect(); }
    if group.y == 0 { return; } else if lane > 0 { x = 1; }
    workgroupBarrier();
}
