override size = 4;
alias A = vec3<vec2f>; //! error 'vec3' takes bool
alias B = mat2x2<i32>; //! error takes f32 or f16
alias C = atomic<f32>; //! error takes i32 or u32
alias D = array<f32, 0>; //! error at least 1
alias E = array<array<f32>, 2>; //! error need a size that the module fixes
alias F = array<vec4f, 300000000>; //! error limit of 4 GiB
alias G = ptr<private, i32, read>; //! error only the storage address space
alias H = texture_storage_2d<rgba8unrom, write>; //! error did you mean 'rgba8unorm'?
alias I = buffer<6>; //! error multiple of 4
alias J = f16; //! error put 'enable f16;'
struct K { items: array<f32>, last: f32 } //! error must be the last member
struct L { items: array<f32, size> } //! error sized by an override
struct M { @align(3) a: f32 } //! error power of two
struct N { @size(8) a: vec3f } //! error at least 12
struct O { a: f32, a: f32 } //! error already a member
