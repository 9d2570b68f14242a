// Direct3D 12 has 32 KiB, and the message names the variable that does not fit.
//! unsupported with 'second', workgroup variables take more than the 32768 bytes
var<workgroup> first: array<vec4f, 2000>;
var<workgroup> second: array<vec4f, 2001>;
@compute @workgroup_size(1) fn main() { second[0] = first[0]; }
