// Only the declared element makes the shader run once for each sample.
//! check SV_SampleIndex
@fragment fn fs(@builtin(sample_index) index: u32) -> @location(0) u32 { return index; }
