"""Small shaders for tests that are about something else."""

COMPUTE = b"""\
@id(4) override scale: u32 = 2;
@group(1) @binding(2) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    data[id.x] = data[id.x] * scale / data[0];
}
"""

DRAW = b"""\
@vertex fn vs(@location(0) position: vec4f) -> @builtin(position) vec4f { return position; }
@fragment fn fs() -> @location(0) vec4f { return vec4f(1); }
"""

BROKEN = b"""\
@compute @workgroup_size(1) fn main() {
    let a = 1u + missing;
}
"""
