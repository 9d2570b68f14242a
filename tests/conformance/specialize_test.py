"""A container whose overrides are set afterwards is valid, and computes what a compile with those values does."""

import json
import struct

import pytest

from harness.running import run_job
from harness.sources import spirv_of
from reference.jobs import decode, encode

WGSL = """
enable f16;
@id(0) override signed = 1;
@id(1) override unsigned = 2u;
@id(2) override real = 3.0;
@id(3) override truth = false;
@id(4) override half = 1h;
@id(5) override width = 1u;
@id(6) override length = 2u;
override derived = signed * 2 + 1;
@group(0) @binding(0) var<storage, read_write> out: array<u32, 16>;
var<private> start = derived;
var<workgroup> scratch: array<u32, length * 2>;

@compute @workgroup_size(width) fn main() {
    var table = array(5u, 6u, 7u, 8u);
    out[0] = u32(signed);
    out[1] = unsigned;
    out[2] = bitcast<u32>(real);
    out[3] = select(10u, 20u, truth);
    out[4] = bitcast<u32>(f32(half));
    out[5] = u32(start);
    out[6] = u32(i32(out[15]) / (signed | 1));
    out[7] = out[15] >> (unsigned % 32);
    out[8] = table[unsigned % 4];
    for (var i = 0u; i < unsigned % 8; i++) { out[9] += i; }
    switch signed { case 1: { out[10] = 1; } case -7: { out[10] = 2; } default: { out[10] = 3; } }
    if truth && real < 0 { out[11] = 1; }
    scratch[out[14]] = length + width;
    out[12] = scratch[0];
}
"""

GLSL = """#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(constant_id = 0) const int SIGNED = 1;
layout(constant_id = 1) const uint UNSIGNED = 2;
layout(constant_id = 2) const float REAL = 3;
layout(constant_id = 3) const bool TRUTH = false;
layout(constant_id = 4) const double WIDE = 1;
layout(local_size_x_id = 5) in;
layout(constant_id = 6) const uint LENGTH = 2;
const int DERIVED = SIGNED * 2 + 1;
const ivec2 PAIR = ivec2(SIGNED, DERIVED);
layout(binding = 0) buffer Out { uint o[16]; };
shared uint scratch[LENGTH * 2];

void main() {
    uint table[4] = uint[](5, 6, 7, 8);
    o[0] = SIGNED;
    o[1] = UNSIGNED;
    o[2] = floatBitsToUint(REAL);
    o[3] = TRUTH ? 20 : 10;
    o[4] = floatBitsToUint(float(WIDE));
    o[5] = PAIR.y;
    o[6] = int(o[15]) / (SIGNED | 1);
    o[7] = o[15] >> (UNSIGNED % 32);
    o[8] = table[UNSIGNED % 4];
    for (uint i = 0; i < UNSIGNED % 8; i++) o[9] += i;
    switch (SIGNED) { case 1: o[10] = 1; break; case -7: o[10] = 2; break; default: o[10] = 3; }
    if (TRUTH && REAL < 0) o[11] = 1;
    scratch[o[14]] = LENGTH + gl_WorkGroupSize.x;
    o[12] = scratch[0];
}
"""

VALUES = [
    (-7, 37, -2.5, "true", -0.75),
    (0, 0, 0, "false", 0),
    (-1073741824, 4294967295, 3e38, "true", 65504),
    (1073741823, 2147483648, -1e-30, "false", 0.5),
]


@pytest.fixture(params=["wgsl", "spirv"])
def source(request, tmp_path):
    path = tmp_path / ("shader.wgsl" if request.param == "wgsl" else "shader.comp")
    path.write_text(WGSL if request.param == "wgsl" else GLSL)
    return path if request.param == "wgsl" else spirv_of(path, tmp_path)


def flags_for(values):
    return [word for number, value in enumerate(values) for word in ("--override", f"{number}={value}")]


def bits_of(real):
    return struct.unpack("<I", struct.pack("<f", real))[0]


def results(d3d12, path):
    buffer = {"group": 0, "binding": 0, "type": "read_write", "data": encode(struct.pack("<60xI", 1000))}
    job = {"shaders": {"compute": str(path)}, "dispatch": [1, 1, 1], "buffers": [buffer]}
    return struct.unpack("<16I", decode(run_job(d3d12, job)["buffers"][0]))


def overrides_of(dxilc, *arguments):
    return {o["id"]: o for o in json.loads(dxilc("reflect", *arguments).stdout)["overrides"] if "id" in o}


def test_patching_gives_what_compiling_does(dxilc, msdx, d3d12, source, tmp_path):
    dxilc("compile", source, "--open-all", "-o", "patched.dxil")
    for values in VALUES:  # each patch goes over the one before
        dxilc("specialize", "patched.dxil", *flags_for(values), "-o", "patched.dxil")
        dxilc("compile", source, *flags_for(values), "-o", "fresh.dxil")
        verdict = msdx.validate(tmp_path / "patched.dxil")
        assert verdict.ok, verdict.message
        words = results(d3d12, tmp_path / "patched.dxil")
        signed, unsigned, real, truth, other = values
        assert words[:3] == (signed % 2**32, unsigned, bits_of(real))
        assert words[3:6] == (20 if truth == "true" else 10, bits_of(other), (2 * signed + 1) % 2**32)
        assert words == results(d3d12, tmp_path / "fresh.dxil")


def test_the_lowest_integer_and_a_negative_zero_survive(dxilc, msdx, d3d12, source, tmp_path):
    dxilc("compile", source, "--open-all", "-o", "open.dxil")
    dxilc("specialize", "open.dxil", *flags_for([-(2**31), 0, "bits:2147483648"]), "-o", "set.dxil")
    assert msdx.validate(tmp_path / "set.dxil").ok
    assert results(d3d12, tmp_path / "set.dxil")[:3] == (2**31, 0, 2**31)


def test_values_not_named_stay(dxilc, d3d12, source, tmp_path):
    dxilc("compile", source, "--open", "0", "--open", "1", "--override", "1=9", "--override", "2=4", "-o", "open.dxil")
    dxilc("specialize", "open.dxil", "--override", "0=-3", "-o", "set.dxil")
    assert results(d3d12, tmp_path / "set.dxil")[:3] == (2**32 - 3, 9, bits_of(4))
    assert {id: o["bits"] for id, o in overrides_of(dxilc, "set.dxil").items()} == {0: 2**32 - 3, 1: 9}


def test_sizes_are_not_open(dxilc, source):
    is_open = {id: o["open"] for id, o in overrides_of(dxilc, source, "--open-all").items()}
    assert is_open == {0: True, 1: True, 2: True, 3: True, 4: True, 5: False, 6: False}
    dxilc("compile", source, "--open-all", "-o", "open.dxil")
    refusal = dxilc("specialize", "open.dxil", "--override", "5=4", "-o", "set.dxil", status=1)
    assert "override '5' is not open" in refusal.stderr


def test_literal_operands_are_not_open(dxilc, msdx, tmp_path):
    glsl = tmp_path / "shader.frag"
    glsl.write_text("""#version 450
        layout(constant_id = 0) const int OFFSET = 1;
        layout(constant_id = 1) const float LEVEL = 2;
        layout(binding = 0) uniform sampler2D image;
        layout(location = 0) out vec4 color;
        void main() { color = textureLodOffset(image, gl_FragCoord.xy, LEVEL, ivec2(OFFSET + 1, 0)); }""")
    source = spirv_of(glsl, tmp_path)
    assert {id: o["open"] for id, o in overrides_of(dxilc, source, "--open-all").items()} == {0: False, 1: True}
    dxilc("compile", source, "--open-all", "--sm", "6.0", "-o", "open.dxil")
    assert msdx.validate(tmp_path / "open.dxil").ok


def test_a_damaged_container_is_not_signed_again(dxilc, source, tmp_path):
    data = bytearray(dxilc("compile", source, "--open-all", "-o", "-").stdout)
    data[len(data) // 2] ^= 1
    assert "hash is wrong" in dxilc("specialize", "-", "--override", "0=2", "-o", "-", input=data, status=1).stderr


def test_a_value_that_does_not_fit_is_refused(dxilc, source, tmp_path):
    dxilc("compile", source, "--open-all", "-o", "open.dxil")
    refusal = dxilc("specialize", "open.dxil", "--override", "1=-1", "-o", "set.dxil", status=1)
    assert "does not fit its type, u32" in refusal.stderr
    assert not (tmp_path / "set.dxil").exists()
