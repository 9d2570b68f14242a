"""DXBC through the command line: every opcode, malformed input, limits, listings and reflection."""

import json
import re
import struct

import pytest

from dxbc import fixture
from dxbc.arithmetic import arithmetic_cases
from dxbc.assembler import OPCODES, assemble
from dxbc.casebook import written_cases
from dxbc.container import container
from dxbc.random_programs import random_case

MALFORMED = [case for case in written_cases() if case.is_malformed()]
VALID = [case for case in written_cases() if not case.is_malformed()] + arithmetic_cases()
VALID += [random_case(seed) for seed in range(10)]
TRIVIAL = ["cs_5_0", "dcl_thread_group 1, 1, 1", "ret"]


def name_of(case):
    return case.name


@pytest.fixture
def on(dxilc, tmp_path):
    """Runs a command on some bytes, and gives what it prints."""

    def run(data, command, *arguments):
        (tmp_path / "in.dxbc").write_bytes(data)
        return dxilc(command, "in.dxbc", *arguments).stdout.decode().replace("\r\n", "\n")

    return run


@pytest.fixture
def refusal(dxilc, tmp_path):
    """Gives the error for which these bytes are refused."""

    def run(data, status=1):
        (tmp_path / "in.dxbc").write_bytes(data)
        messages = dxilc("compile", "in.dxbc", "-o", "out.dxil", "--messages", "json", status=status).stderr
        assert not (tmp_path / "out.dxil").exists()
        return json.loads(messages.splitlines()[0])

    return run


def test_every_opcode_has_a_case():
    covered = {opcode for case in VALID + MALFORMED for shader in case.shaders() for opcode in shader.opcodes}
    assert [name for name, (opcode, _) in OPCODES.items() if opcode not in covered] == []


@pytest.mark.parametrize("case", VALID, ids=name_of)
def test_converts(case, on):
    listing = "".join(on(shader.data, "compile", "--format", "text", "-o", "-") for shader in case.shaders())
    assert listing.count("define void @main()") == len(case.sources)
    for pattern in case.said("dxil"):
        assert re.search(pattern, listing), pattern
    for pattern in case.said("no dxil"):
        assert not re.search(pattern, listing), pattern


@pytest.mark.parametrize("case", [case for case in VALID if not case.name.startswith("arithmetic")], ids=name_of)
def test_listing_names_each_instruction(case, on):
    for source, shader in zip(case.listings(), case.shaders(), strict=True):
        listed = re.findall(r"^ *([a-z]\S*)", on(shader.data, "disasm"), re.MULTILINE)
        assert listed == [line.split()[0] for line in source]


@pytest.mark.parametrize("case", MALFORMED, ids=name_of)
def test_malformed_instruction_is_refused_at_its_offset(case, refusal):
    (listing,), (shader,) = case.listings(), case.shaders()
    position = next(i for i, line in enumerate(listing) if "// error" in line)
    status, text = listing[position].split("// error ")[1].split(" ", 1)
    error = refusal(shader.data, int(status))
    assert text in error["message"]
    assert shader.offsets[position] <= error["offset"] < [*shader.offsets, len(shader.data)][position + 1]


def test_wrong_checksum(refusal):
    data = bytearray(assemble(TRIVIAL).data)
    data[-8] ^= 2
    error = refusal(data)
    assert ("checksum" in error["message"], error["offset"]) == (True, 4)


def test_every_truncation_is_refused(refusal):
    data = assemble(TRIVIAL).data
    for size in range(4, len(data), 5):
        assert "offset" in refusal(data[:size])


@pytest.mark.parametrize(
    ("tokens", "text"),
    [([0x50050, 0xFFFFFFFF], "claims 4294967295 tokens"), ([0x50050], "inside its header"), ([0x50060, 2], "not 6.0")],
)
def test_wrong_program_header(tokens, text, refusal):
    assert text in refusal(container({"SHEX": fixture.words(tokens)}))["message"]


def test_signature_that_claims_too_many_elements(refusal):
    assert "ISG1 part is too short" in refusal(assemble(TRIVIAL, ISG1=fixture.words([0xFFFFFFFF, 8])).data)["message"]


def test_rule_that_dxbc_shares_with_dxil_blames_the_input(refusal):
    source = ["cs_5_0", "dcl_uav_raw_rov u30", "store_raw u30.x, l(0), l(0)", "ret"]
    assert refusal(assemble(fixture.complete(source)).data)["rule"] == "Sm.ROVOnlyInPS"


def test_streams_that_are_too_large_together(refusal):
    streams = [line for n in "01" for line in (f"dcl_stream m{n}", "dcl_outputtopology pointlist", f"dcl_output o{n}")]
    source = ["gs_5_0", "dcl_inputprimitive point", *streams, "dcl_maxout 256", "ret"]
    assert "2048 scalars" in refusal(assemble(source).data, 3)["message"]


def test_direct3d_9_is_named(refusal):
    assert "Direct3D 9 shader (ps_3_0)" in refusal(fixture.words([0xFFFF0300, 0xFFFF]))["message"]


def nested(depth):
    return fixture.complete(
        ["cs_5_0", "in r0, int0", *["if_nz r0.x", "iadd r0.x, r0.x, l(1)"] * depth, "out r0"] + ["endif"] * depth
    )


def test_nesting_limit(on, refusal):
    assert "ret void" in on(assemble(nested(256)).data, "compile", "--format", "text", "-o", "-")
    assert "more than 256 deep" in refusal(assemble(nested(10_000)).data)["message"]


def test_blocks_nest_as_deep_as_direct3d_allows_in_every_call(on):
    lines = ["cs_5_0", "in r0, int0", "call label0", "out r0", "ret"]
    for level in range(32):
        inner = [f"call label{level + 1}"] if level < 31 else []
        lines += [f"label label{level}", *["if_nz r0.x", "iadd r0.x, r0.x, l(1)"] * 64, *inner, *["endif"] * 64, "ret"]
    assert "ret void" in on(assemble(fixture.complete(lines)).data, "compile", "--format", "text", "-o", "-")


def test_call_tree_that_doubles_24_times(refusal):
    lines = ["cs_5_0", "call label0", "ret"]
    for level in range(24):
        lines += [f"label label{level}", *[f"call label{level + 1}"] * 2, "ret"]
    lines += ["label label24", "atomic_iadd u1, l(0), l(1)", "ret"]
    assert "past the limit" in refusal(assemble(fixture.complete(lines)).data)["message"]


def test_listing_has_the_syntax_of_fxc(on):
    source = """ps_5_1
dcl_globalFlags refactoringAllowed | enableMinimumPrecision
dcl_constantbuffer CB0[2:5][8], dynamicIndexed, space=1
dcl_sampler S0[3:3], mode_default, space=0
dcl_resource_texture2d (float,float,float,float) T0[0:*], space=2
dcl_input_ps linear centroid v1.xy
dcl_output o0.xyzw
dcl_temps 1
dcl_indexableTemp x0[4], 4
if_nz v1.x
  mad_sat [precise(xz)] r0.xz, -|v1.xyxx|, CB0[3][r0.y + 1].wzyx, l(0.500000, 0.000000, -2.000000, 0.000000)
else
  iadd x0[r0.x + 1].x, r0.y, l(-7)
  add r0.w {min16f}, |r0.x {min16f}|, r0.y {min16f}
endif
sample_aoffimmi(1,-2,0) o0.xyzw, v1.xyxx, T0[r0.x + 0].xyzw { nonuniform }, S0[3]
ret"""
    listed = [
        line.rstrip()
        for line in on(assemble([line.strip() for line in source.splitlines()]).data, "disasm").splitlines()
    ]
    assert [line for line in listed if not line.startswith("//")] == source.splitlines()


def resource_definitions():
    """A model 4.0 RDEF part for `cbuffer Lights : register(b0) { float3 tint[2]; }`, whose member starts at 16."""
    binding, buffer, variable, kind, names = 28, 60, 84, 108, 124
    return (
        struct.pack("<7I", 1, buffer, 1, binding, 0x43530400, 0, names)
        + struct.pack("<8I", names, 0, 0, 0, 0, 0, 1, 0)
        + struct.pack("<6I", names, 1, variable, 48, 0, 0)
        + struct.pack("<6I", names + 7, 16, 28, 2, kind, 0)
        + struct.pack("<6HI", 1, 3, 1, 3, 2, 0, 0)
        + b"Lights\0tint\0"
    )


def test_reflection_has_names_and_layouts(on):
    data = assemble(fixture.complete(["cs_4_0", "out cb0[1]", "ret"]), RDEF=resource_definitions()).data
    reflection = json.loads(on(data, "reflect"))
    resources = {(r["class"], r["register"]): r for r in reflection["resources"]}
    assert (reflection["stage"], sorted(resources)) == ("compute", [("cbv", 0), ("uav", 7)])
    (member,) = resources["cbv", 0]["layout"]["members"]
    assert resources["cbv", 0]["name"] == "Lights"
    assert [member[key] for key in ("name", "type", "offset", "stride")] == ["tint", "float3[2]", 16, 16]
    assert "float3 tint[2];" in on(data, "disasm")


def test_signature_keeps_its_places(on):
    source = ["vs_5_0", "dcl_input v2.xy", "dcl_output o3.zw // uint", "mov o3.zw, v2.xxxy", "ret"]
    (entry,) = json.loads(on(assemble(source).data, "reflect"))["entry_points"]
    keys = "semantic", "semantic_index", "row", "column", "columns", "type"
    places = [[element[key] for key in keys] for element in entry["inputs"] + entry["outputs"]]
    assert places == [["V", 8, 2, 0, 2, "f32"], ["V", 14, 3, 2, 2, "u32"]]


def test_root_signature_is_carried_over(on, tmp_path):
    root_signature = fixture.words([2, 0, 24, 0, 24, 0x3E])
    data = assemble(TRIVIAL, RTS0=root_signature).data
    on(data, "compile", "-o", "kept.dxil")
    on(data, "compile", "-o", "stripped.dxil", "--strip-root-signature")
    assert b"RTS0" + fixture.words([24]) + root_signature in (tmp_path / "kept.dxil").read_bytes()
    assert b"RTS0" not in (tmp_path / "stripped.dxil").read_bytes()


def test_bare_bitcode_is_the_container_s(on, tmp_path):
    on(assemble(TRIVIAL).data, "compile", "-o", "out.dxil")
    on(assemble(TRIVIAL).data, "compile", "-o", "out.bc", "--format", "bitcode")
    bitcode = (tmp_path / "out.bc").read_bytes()
    assert bitcode.startswith(b"BC\xc0\xde")
    assert bitcode in (tmp_path / "out.dxil").read_bytes()
