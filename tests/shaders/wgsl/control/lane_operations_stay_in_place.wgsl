// Inside the branch other lanes take part, so the sum is not reused there, and the derivative does not move into it.
//! check ; DerivCoarseX
//! check-then ; WaveActiveOp
//! check-then br i1
//! check-then ; WaveActiveOp
//! check-count 1 ; DerivCoarseX
enable subgroups;
diagnostic(off, subgroup_uniformity);
@fragment fn fs(@location(0) x: f32) -> @location(0) f32 {
    let slope = dpdx(x);
    var sum = subgroupAdd(x);
    if x > 0 { sum += subgroupAdd(x) * slope; }
    return sum;
}
