@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@must_use fn one() -> i32 { return 1; }
fn f(i: i32, u: u32, v: vec2f) {
    var w = v;
    _ = i + u; //! error no operator '+' for i32 and u32
    _ = -u; //! error no operator '-'
    _ = dot(v, vec3f()); //! error no overload fits dot(vec2<f32>, vec3<f32>)
    _ = vec3f(v); //! error no constructor fits
    _ = array<i32, 2>(1); //! error has 2 elements
    _ = v.z; //! error no component 'z'
    _ = v.xg; //! error cannot mix
    _ = v[2]; //! error index 2 is outside
    _ = &w.x; //! error has no address
    _ = *w; //! error needs a pointer
    _ = bitcast<vec2u>(u); //! error cannot be bitcast
    _ = textureLoad(t, v, 0); //! error 'coords' must be
    _ = textureSampleLevel(t, s, v, 0, vec2(i)); //! error must be a const-expression
    _ = textureSampleLevel(t, s, v, 0, vec2(8)); //! error from -8 to 7
    _ = one(1); //! error takes 0 arguments
    one(); //! error must be used
    v.x = 1; //! error it is not a 'var'
    w.xx = v; //! error repeats a component
    w++; //! error needs an integer
}
