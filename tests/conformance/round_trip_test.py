"""What DXC writes is signed, rewritten and disassembled without a change, debug information included."""

import re
from pathlib import Path

import pytest

from reference.msdx import parts

SOURCES = sorted((Path(__file__).parent / "round_trip").glob("*.hlsl"))
CASES = [(path, profile) for path in SOURCES for profile in path.read_text().splitlines()[0].split()[2:]]
DEBUG = ["-Zi", "-Qembed_debug"]
FLAGS = {"optimised": [], "debug": DEBUG, "unoptimised": ["-Od", *DEBUG]}


def module_text(msdx, path, container):
    """Microsoft's listing of the DXIL part, without comments, whose order depends on the order of uses."""
    path.write_bytes(container.replace(b"ILDB", b"SKIP", 1).replace(b"STAT", b"SKIP", 1))
    reply = msdx.disasm(path)
    assert reply.ok, reply.message
    lines = [re.sub(rb'^((?:[^";]|"[^"]*")*);.*', rb"\1", line).strip() for line in reply.output.splitlines()]
    return [line for line in lines if line]


def with_debug_program(container):
    """The container with its ILDB part in place of the DXIL part."""
    changed = bytearray(container)
    for tag, name in [("DXIL", b"SKIP"), ("ILDB", b"DXIL")]:
        header = container.rindex(
            tag.encode() + len(parts(container)[tag]).to_bytes(4, "little") + parts(container)[tag]
        )
        changed[header : header + 4] = name
    return bytes(changed)


def check_listing(dxilc, msdx, folder, container):
    (folder / "listed.dxil").write_bytes(container)
    (folder / "listed.ll").write_bytes(dxilc("disasm", "listed.dxil").stdout)
    assembled = msdx.assemble(folder / "listed.ll")
    assert assembled.ok, assembled.message
    (folder / "theirs.ll").write_bytes(b"\n".join(module_text(msdx, folder / "text.dxil", container)))
    theirs = msdx.assemble(folder / "theirs.ll").output
    # The assembler moves debug information to a part of its own, so both listings go through it.
    for pick in [bytes, with_debug_program] if "ILDB" in parts(theirs) else [bytes]:
        ours = module_text(msdx, folder / "text.dxil", pick(assembled.output))
        assert ours == module_text(msdx, folder / "text.dxil", pick(theirs))


def check_container(dxilc, msdx, folder, container):
    (folder / "unsigned.dxil").write_bytes(container[:4] + bytes(16) + container[20:])
    dxilc("sign", "unsigned.dxil", "-o", "signed.dxil")
    assert (folder / "signed.dxil").read_bytes() == container

    dxilc("compile", "signed.dxil", "-o", "rewritten.dxil")
    verdict = msdx.validate(folder / "rewritten.dxil")
    assert verdict.ok, verdict.message
    rewritten = (folder / "rewritten.dxil").read_bytes()
    assert parts(rewritten).keys() == parts(container).keys()
    assert module_text(msdx, folder / "text.dxil", rewritten) == module_text(msdx, folder / "text.dxil", container)

    check_listing(dxilc, msdx, folder, container)
    if "ILDB" in parts(container):
        check_listing(dxilc, msdx, folder, with_debug_program(container))


@pytest.mark.parametrize("flags", FLAGS)
@pytest.mark.parametrize(("source", "profile"), CASES, ids=[f"{path.stem}-{profile}" for path, profile in CASES])
def test_round_trip(dxilc, msdx, tmp_path, source, profile, flags):
    compiled = msdx.dxc(source, "-T", profile, "-enable-16bit-types", "-disable-payload-qualifiers", *FLAGS[flags])
    assert compiled.ok, compiled.message
    check_container(dxilc, msdx, tmp_path, compiled.output)
