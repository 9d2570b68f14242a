// Drivers may reorder `fast` arithmetic, so nothing that feeds an invariant position has the flag.
//! check {{= fmul float}}
//! check {{@dx.op.dot4.*!dx.precise}}
//! check-count 1 {{ fast }}
@group(0) @binding(0) var<uniform> transform: mat4x4f;
struct Outputs { @builtin(position) @invariant position: vec4f, @location(0) other: f32 }
@vertex fn vs(@location(0) p: vec4f, @location(1) scale: f32) -> Outputs {
    return Outputs(transform * (p * scale), scale * 3);
}
