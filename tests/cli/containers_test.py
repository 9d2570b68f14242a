"""Options that meet a container: as the input, as the next stage, and as a root signature."""

import json

import pytest

from dxbc.assembler import assemble

pytestmark = pytest.mark.usefixtures("samples")

DXBC = [
    "cs_5_0",
    "dcl_uav_raw u1",
    "dcl_uav_raw u2",
    "dcl_thread_group 1, 1, 1",
    "store_raw u1.x, l(0), l(1)",
    "store_raw u2.x, l(0), l(2)",
    "ret",
]


@pytest.fixture(params=["DXBC", "DXIL"])
def language(request, dxilc, samples):
    """Writes one program in this language, to the file `in`."""
    dxbc = assemble(DXBC).data
    (samples / "in").write_bytes(dxbc if request.param == "DXBC" else dxilc("compile", "-", input=dxbc).stdout)
    return request.param


@pytest.mark.parametrize("model", [[], ["--sm", "6.6"]])
def test_dxbc_is_rebound(dxilc, model):
    moved = dxilc("compile", "-", "--bind", "0:1=4:7", *model, input=assemble(DXBC).data).stdout
    dxilc("validate", "-", input=moved)
    resources = json.loads(dxilc("reflect", "-", input=moved).stdout)["resources"]
    assert sorted((r["space"], r["register"]) for r in resources) == [(0, 2), (4, 7)]


@pytest.mark.usefixtures("language")
def test_mistakes_in_rebinding_name_the_inputs_registers(dxilc):
    assert "no entry for u2 of space 0" in dxilc("compile", "in", "--bind=0:1=0:0", "--unmapped=error", status=2).stderr
    message = dxilc("compile", "in", "--bind", "0:1=3:5", "--bind", "0:2=3:5", status=1).stderr
    assert "u1 of space 0 and u2 of space 0 are both bound to register u5 in space 3" in message


@pytest.mark.parametrize(
    "flag", ["--flip-y", "--override=a=1", "--sampler-heaps", "--semantic=X", "--packing=optimized"]
)
def test_an_option_for_sources_is_refused(dxilc, language, flag):
    assert f"is not possible for {language} input" in dxilc("compile", "in", flag, status=3).stderr


@pytest.mark.parametrize("flag", ["--rename=x", "--strip-names", "--strict-math", "--max-sm=6.1", "--validator=1.9"])
def test_what_finished_dxil_cannot_change_is_refused(dxilc, flag):
    dxilc("compile", "compute.wgsl", "--sm", "6.2", "-o", "in")
    assert "DXIL" in dxilc("compile", "in", flag, status=3).stderr


def test_a_finished_stage_joins_a_pipeline_of_sources(dxilc):
    dxilc("compile", "draw.wgsl", "-E", "fs", "-o", "pixel")
    dxilc("compile", "draw.wgsl", "pixel", "-E", "vs", "--flip-y", "--pipeline", "--out-dir", "out")
    dxilc("link", "out/draw.vs.dxil", "out/pixel.dxil")


def test_the_next_stage_must_link(dxilc):
    vertex = ("compile", "draw.wgsl", "-E", "vs", "--link", "next")
    pixel = b"@fragment fn fs(@location(3) x: vec4f) -> @location(0) vec4f { return x; }"
    dxilc("compile", "-", "-o", "next", input=pixel)
    assert "the next stage reads LOC3" in dxilc(*vertex, status=1).stderr
    dxilc("compile", "compute.wgsl", "-o", "next")
    assert "compute shader, which cannot follow a vertex shader" in dxilc(*vertex, status=2).stderr


@pytest.mark.parametrize(("flag", "name"), [("--link", "the next stage"), ("--root-signature", "the root signature")])
def test_damage_is_not_blamed_on_the_source(dxilc, samples, flag, name):
    (samples / "cut").write_bytes(dxilc("compile", "draw.wgsl", "-E", "fs").stdout[:100])
    assert dxilc("compile", "draw.wgsl", "-E", "vs", flag, "cut", status=1).stderr.startswith(f"{name}: byte 24: error")


def test_a_lone_root_signature_is_validated_and_signed(dxilc):
    root = dxilc("root-signature", "-", input=dxilc("compile", "compute.wgsl").stdout).stdout
    dxilc("validate", "-", input=root)
    unsigned = root[:4] + bytes(16) + root[20:]
    assert "not signed" in dxilc("validate", "-", input=unsigned, status=1).stderr
    assert dxilc("sign", "-", input=unsigned).stdout == root
    version = root.index(b"RTS0") + 8
    assert "damaged" in dxilc("sign", "-", input=root[:version] + b"\x09" + root[version + 1 :], status=1).stderr
