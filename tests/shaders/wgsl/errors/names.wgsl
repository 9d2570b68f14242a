// A misspelt name is reported once, and nothing built on it is reported.
struct Light { colour: vec3f }
const twice = 1;
const twice = 2; //! error already declared
fn f(normal: vec3f, light: Light) {
    let a = nromal.x; //! error did you mean 'normal'?
    let b = a + nromal.y + true;
    let c = normalise(normal); //! error did you mean 'normalize'?
    let d = light.color; //! error did you mean 'colour'?
    let e: float3 = normal; //! error WGSL calls it 'vec3f'
    let g: i64 = 1; //! error choose the wgpu dialect
    let min = 1.0;
    let h = min(1.0, 2.0); //! error is a value, not a function
    let normal = 1; //! error already declared
}
