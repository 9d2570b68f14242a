"""Setting open overrides in a container, beside compiling with those values: specialization.py [SOURCE [FLAG...]]

Without a source it takes a large generated shader, as WGSL and as SPIR-V. Exits 1 if setting is less than 10
times as fast.
"""

import json
import sys
import tempfile
from pathlib import Path

from measuring import dxilc, from_glsl, seconds_per_round

LIGHTS, LEAST_SPEED = 200, 10

WGSL = """
@id(0) override bias = 1; @id(1) override gain = 1.0; @id(2) override shadows = true;
@group(0) @binding(0) var<storage, read_write> data: array<vec4f>;
fn shade(point: vec3f, light: vec4f) -> f32 {
    let lit = max(dot(normalize(light.xyz - point), point), 0.0) * gain;
    if shadows && light.w > f32(bias) { return lit * smoothstep(0.0, 1.0, light.w); }
    return lit;
}
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
    var point = data[i].xyz;
    STEPS
    data[i] = vec4f(point, 1.0);
}"""

GLSL = """#version 450
layout(local_size_x = 64) in;
layout(constant_id = 0) const int bias = 1;
layout(constant_id = 1) const float gain = 1;
layout(constant_id = 2) const bool shadows = true;
layout(binding = 0) buffer Data { vec4 data[]; };
float shade(vec3 point, vec4 light) {
    float lit = max(dot(normalize(light.xyz - point), point), 0) * gain;
    if (shadows && light.w > bias) return lit * smoothstep(0, 1, light.w);
    return lit;
}
void main() {
    vec3 point = data[gl_LocalInvocationIndex].xyz;
    STEPS
    data[gl_LocalInvocationIndex] = vec4(point, 1);
}"""


def compare(folder: Path, source: Path, flags: list[str]) -> float:
    container = folder / "open.dxil"
    dxilc("compile", source, *flags, "--open-all", "-o", container)
    overrides = json.loads(dxilc("reflect", container))["overrides"]
    values = [f"--override={o.get('id', o['name'])}=bits:{o['bits']}" for o in overrides]
    compiling = seconds_per_round("compile", source, *flags, *values, "-o", "-")
    setting = seconds_per_round("specialize", container, *values, "-o", "-")
    print(
        f"{source.name}: {container.stat().st_size} bytes of DXIL, {len(values)} overrides: compiling takes"
        f" {compiling * 1e6:.0f} microseconds and specialising {setting * 1e6:.1f},"
        f" {compiling / setting:.1f} times less"
    )
    return compiling / setting


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if len(sys.argv) > 1:
            return int(compare(folder, Path(sys.argv[1]), sys.argv[2:]) < LEAST_SPEED)
        steps = "\n".join(f"point = point.yzx + shade(point, data[{light}]);" for light in range(LIGHTS))
        (folder / "lights.wgsl").write_text(WGSL.replace("STEPS", steps))
        from_glsl(GLSL.replace("STEPS", steps), folder / "lights.spv")
        return int(min(compare(folder, folder / source, []) for source in ("lights.wgsl", "lights.spv")) < LEAST_SPEED)


if __name__ == "__main__":
    sys.exit(main())
