//! options --dialect wgpu
@group(0) @binding(0) var<storage> counter: atomic<u32>;
@group(0) @binding(1) var image: texture_storage_2d<r32uint, write>;
@group(0) @binding(2) @coherent var<uniform> scale: f32; //! error only a storage buffer
fn f() {
    atomicAdd(&counter, 1); //! error read-only buffer
    textureAtomicAdd(image, vec2(0), 1); //! error the access mode 'atomic'
    loop { continue; let done = true; continuing { break if done; } } //! error skips the declaration
}
@task @workgroup_size(1) fn task() {} //! error must return @builtin(mesh_task_size)
