// Names, attributes and calls that WGSL refuses and naga takes.
//! options --dialect wgpu
//! buffer 0:0 u32 = 6*0
//! buffer 0:1 uniform f32 = 1 2 3 4 u32 = 5 0 0 0
//! buffer 0:2 read u32 = 7 8 9
//! dispatch 1
//! expect 0:0 u32 = 0x40800000 5 10 1 3 9
diagnostic(off, derivative_uniformity);
struct Settings { @location(0) matrix: mat2x2f, @location(0) @interpolate(linear) count: u32 }
struct Unused { @builtin(position) position: vec3f, @location(1) @blend_src(1) flag: bool }
struct List { @size(8) items: array<u32> }
@group(0) @binding(0) var<storage, read_write> storage: array<u32>;
@group(0) @binding(1) @workgroup_size(1) var<uniform> uniform: Settings;
@group(0) @binding(2) @must_use var<storage, read> list: List;
@id(1) const require = 4u;
fn read(from_list: ptr<storage, List, read>) -> u32 { return from_list.items[2]; }
@compute @workgroup_size(1) fn main() {
    storage[0] = bitcast<u32>(uniform.matrix[1]).y;
    storage[1] = uniform.count;
    var diagnostic = require;
    diagnostic += 1;
    let noncoherent = diagnostic;
    let non_coherent = noncoherent;
    storage[2] = non_coherent * 2;
    storage[3] = sign(uniform.count << 29);
    storage[4] = arrayLength(&list.items);
    storage[5] = read(&list);
}
/* The end of the file ends this comment.
