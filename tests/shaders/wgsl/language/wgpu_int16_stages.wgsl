// 16-bit integers pass between stages and lanes.
//! options --dialect wgpu
//! check dx.op.loadInput.i16
//! check dx.op.storeOutput.i16
struct Varyings { @builtin(position) position: vec4f, @location(0) id: vec2<u16> }
@vertex fn vertex(@location(0) id: vec2<i16>) -> Varyings { return Varyings(vec4f(), vec2<u16>(id)); }
@fragment fn fragment(in: Varyings) -> @location(0) vec2<u16> {
    return subgroupMax(countOneBits(in.id)) + subgroupInclusiveAdd(reverseBits(in.id));
}
