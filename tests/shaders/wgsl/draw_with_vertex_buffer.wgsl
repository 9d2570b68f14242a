// Stages that are compiled apart link, and a vertex attribute reaches the target.
//! vertices 12 0:float32x2 1:unorm8x4@8
//! + f32 = -1 -1 u8 = 10 20 30 40  f32 = 3 -1 u8 = 10 20 30 40  f32 = -1 3 u8 = 10 20 30 40
//! target rgba8unorm
//! draw 2x2
//! expect target0 u8 = 4*10,20,30,40
//! variant --pipeline
struct Varyings { @builtin(position) position: vec4f, @location(0) colour: vec4f }
@vertex fn vs(@location(0) position: vec2f, @location(1) colour: vec4f) -> Varyings {
    return Varyings(vec4f(position, 0, 1), colour);
}
@fragment fn fs(in: Varyings) -> @location(0) vec4f { return in.colour; }
