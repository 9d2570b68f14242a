"""What the public builder makes passes Microsoft's validator, and computes the right thing on Direct3D 12."""

import math
import re
import struct

import pytest

from harness.running import run_job
from reference.jobs import decode, encode


def run_compute(d3d12, shader, code, numbers):
    """Gives the buffer at u0 after one workgroup."""
    layout = f"<{len(numbers)}{code}"
    buffer = {"group": 0, "binding": 0, "type": "read_write", "data": encode(struct.pack(layout, *numbers))}
    result = run_job(d3d12, {"shaders": {"compute": str(shader)}, "dispatch": [1, 1, 1], "buffers": [buffer]})
    return list(struct.unpack(layout, decode(result["buffers"][0])))


def refusals(msdx, folder):
    replies = {path.name: msdx.validate(path) for path in folder.glob("*.dxil")}
    assert replies
    return {name: reply.message for name, reply in replies.items() if not reply.ok}


@pytest.fixture
def shaders(program, tmp_path):
    program("build_shaders")()
    return tmp_path


def test_every_overload_of_every_operation(program, msdx, tmp_path):
    program("build_operations")()
    assert not refusals(msdx, tmp_path)


def test_every_kind_of_shader(shaders, msdx):
    assert not refusals(msdx, shaders)


def test_microsoft_reads_the_subobjects(shaders, msdx):
    text = re.sub(r"\s+", " ", msdx.disasm(shaders / "rays.dxil").output.decode())
    for expected in [
        "StateObjectConfig state = { STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITIONS }",
        "GlobalRootSignature global = { <24 bytes> }",
        "LocalRootSignature local = { <24 bytes> }",
        'association = { "local", { "group", "miss" } }',
        "sizes = { MaxPayloadSizeInBytes = 16, MaxAttributeSizeInBytes = 8 }",
        "depth = { MaxTraceRecursionDepth = 2 }",
        "skipping = { MaxTraceRecursionDepth = 3, Flags = RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES }",
        'HitGroupType = ProceduralPrimitive, Anyhit = "any", Closesthit = "closest", Intersection = "intersect"',
    ]:
        assert expected in text


def test_five_stages_draw(shaders, d3d12):
    job = {
        "shaders": {
            stage: str(shaders / f"{stage}.dxil") for stage in ("vertex", "hull", "domain", "geometry", "pixel")
        },
        "draw": {"size": [2, 2], "topology": "patch-list-3"},
        "targets": [{"format": "r32float"}],
    }
    shades = struct.unpack("<4f", decode(run_job(d3d12, job)["targets"][0]))
    assert shades == pytest.approx([(1 + 2) * 2 + 10] * 4)


@pytest.mark.parametrize("name", ["wave_break", "wave_break_twice"])
def test_a_wave_operation_stays_in_the_loop_that_it_leaves(shaders, d3d12, name):
    assert run_compute(d3d12, shaders / f"{name}.dxil", "I", [0] * 8) == [3, 3, 2, 3, 3, 2, 3, 3]


def test_shared_memory(shaders, d3d12):
    assert run_compute(d3d12, shaders / "shared_memory.dxil", "I", [0] * 8) == [28 + (i ^ 1) for i in range(8)]


@pytest.mark.parametrize("seed", range(100))
def test_random_control_flow(program, msdx, d3d12, tmp_path, seed):
    expected = [int(word) for word in program("build_random_flow")(seed, "out.dxil").stdout.split()]
    assert not refusals(msdx, tmp_path)
    assert run_compute(d3d12, tmp_path / "out.dxil", "I", [0] * len(expected)) == expected


@pytest.mark.parametrize(
    ("text", "function"),
    [
        ("x < 0 ? -x : sqrt(x) * 2 + i", lambda x, i: -x if x < 0 else math.sqrt(x) * 2 + i),
        ("max(floor(x / 2), -1) - i - 1", lambda x, i: max(x // 2, -1) - i - 1),
        ("i > 3 ? x > 4 ? 1 : 2 : abs(x)", lambda x, i: (1 if x > 4 else 2) if i > 3 else abs(x)),
    ],
)
def test_the_expression_example(program, msdx, d3d12, tmp_path, text, function):
    numbers = [-7, -0.5, 0, 1, 2.25, 4, 9, 100]
    program("expression")(text, "out.dxil")
    assert not refusals(msdx, tmp_path)
    expected = [function(x, i) for i, x in enumerate(numbers)]
    assert run_compute(d3d12, tmp_path / "out.dxil", "f", numbers) == pytest.approx(expected)
