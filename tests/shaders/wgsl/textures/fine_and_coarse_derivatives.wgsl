// The software device gives the same for both.
//! check-count 2 ; DerivCoarseX
//! check-count 1 ; DerivCoarseY
//! check-count 1 ; DerivFineX
//! check-count 2 ; DerivFineY
@fragment fn fs(@location(0) v: vec4f) -> @location(0) vec4f {
    return vec4f(dpdxCoarse(v.x), dpdyFine(v.y), fwidthCoarse(v.z), fwidthFine(v.w));
}
