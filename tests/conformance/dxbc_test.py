"""Converted DXBC passes Microsoft's validator, and computes on Direct3D 12 what the original does."""

import math
import os
import struct

import pytest

from dxbc import fixture
from dxbc.arithmetic import arithmetic_cases
from dxbc.casebook import written_cases
from dxbc.random_programs import random_case
from harness.running import run_job
from reference.jobs import decode

RANDOM_PROGRAMS = int(os.environ.get("DXBC_RANDOM_PROGRAMS", "40"))
CASES = [case for case in written_cases() if not case.is_malformed()] + arithmetic_cases()
CASES += [random_case(seed) for seed in range(RANDOM_PROGRAMS)]
FORMATS = {"out": "<I", "outf": "<f", "outd": "<d"}


def numbers(data, recorder):
    return [value for (value,) in struct.iter_unpack(FORMATS[recorder], data)]


def agree(x, y, recorder):
    if recorder == "out":
        return x == y
    tolerance = 1e-5 if recorder == "outf" else 1e-14
    return math.isclose(x, y, rel_tol=tolerance, abs_tol=tolerance / 10) or (math.isnan(x) and math.isnan(y))


def assert_alike(place, ours, original, recorder):
    pairs = enumerate(zip(numbers(ours, recorder), numbers(original, recorder), strict=True))
    wrong = [(i, x, y) for i, (x, y) in pairs if not agree(x, y, recorder)]
    assert not wrong, f"{place}: {len(wrong)} differ; (position, ours, the original's): {wrong[:4]}"


def record(result, position):
    return decode(result["buffers"][0])[position * fixture.RECORD_SIZE :][: fixture.RECORD_SIZE]


def assert_same_results(case, ours, original):
    recorders = [recorder for source in case.sources for recorder in fixture.recorders(source)]
    for position, recorder in enumerate(recorders):
        assert_alike(f"record {position}", record(ours, position), record(original, position), recorder)
    for key in ("textures", "counters"):
        assert ours.get(key) == original.get(key), key
    assert ours["buffers"][1:] == original["buffers"][1:]
    if "depth" in original:
        assert_alike("the target", decode(ours["targets"][0]), decode(original["targets"][0]), "outf")
        assert_alike("the depth", decode(ours["depth"]), decode(original["depth"]), "outf")
    outputs = [original["buffers"][0], *original.get("targets", [])]
    assert any(any(decode(output)) for output in outputs), "the original gave only zeros, which proves nothing"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_converted_shader_does_what_the_original_does(case, dxilc, msdx, d3d12, tmp_path):
    originals, converted = {}, {}
    for shader, runnable in zip(case.shaders(True), case.with_stand_ins().shaders(True), strict=True):
        original, dxil = tmp_path / f"{shader.stage}.dxbc", tmp_path / f"{shader.stage}.dxil"
        original.write_bytes(shader.data)
        dxilc("compile", original, "-o", dxil)
        original.write_bytes(runnable.data)
        verdict = msdx.validate(dxil)
        assert verdict.ok, verdict.message
        originals[shader.stage], converted[shader.stage] = str(original), str(dxil)
    if reason := case.said("converted:"):
        pytest.skip(f"validated, but not run: {reason[0]}")
    ours = run_job(d3d12, case.job() | {"shaders": converted})
    for position, expected in case.expected_records().items():
        assert numbers(record(ours, position), "out")[: len(expected)] == expected, f"record {position}"
    if case.said("original:"):
        assert case.expected_records(), "with no original to run, a case needs expected records"
    else:
        assert_same_results(case, ours, run_job(d3d12, case.job() | {"shaders": originals}))


LISTED = """
struct Light { float3 place; min16float reach; int2 cells[2]; };
cbuffer Scene : register(b1) { Light lights[3]; row_major float3x4 view; double bias; float gain = 2.5; };
StructuredBuffer<Light> more; Texture2DArray<float2> maps; Texture2DMS<uint, 4> ids; SamplerComparisonState shadow;
RWTexture2D<unorm float4> image : register(u2); AppendStructuredBuffer<uint> found : register(u3);
float4 main(float4 p : SV_Position, centroid min16float2 t : T, uint n : N, out float depth : SV_Depth) : SV_Target1 {
    static const float weights[4] = {0.25, -1, 3, 1e9};
    precise float lit = maps.SampleCmp(shadow, p.xyz, abs(t.x), int2(-1, 2)) * gain;
    [loop] for (uint i = 0; i < n; i++) {
        [branch] if (ids.Load(lights[i].cells[1], 2) > 70000) found.Append(i);
        lit += weights[i] * (t.y > 0 ? more[i].reach : t.x);
    }
    depth = (float)(bias * lit);
    return image[p.xy] = view[1] * lit;
}"""


@pytest.mark.parametrize("profile", ["ps_5_0", "ps_5_1"])
def test_listing_is_what_fxc_prints(profile, dxilc, msdx, tmp_path):
    (tmp_path / "in.hlsl").write_text(LISTED)
    compiled = msdx.fxc(tmp_path / "in.hlsl", profile, "main")
    assert compiled.ok, compiled.message
    (tmp_path / "in.dxbc").write_bytes(compiled.output)
    assert dxilc("disasm", "in.dxbc").stdout.splitlines() == msdx.disasm(tmp_path / "in.dxbc").output.splitlines()
