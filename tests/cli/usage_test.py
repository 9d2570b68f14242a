"""Exit statuses, help, and the spelling of flags."""

import re

import pytest

from harness.programs import ROOT
from reference.msdx import HASH, parts

pytestmark = pytest.mark.usefixtures("samples")


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("", 2, "Usage: dxilc"),
        ("translate compute.wgsl", 2, "no command 'translate'"),
        ("compile", 2, "no input"),
        ("compile absent.wgsl", 2, "cannot read 'absent.wgsl'"),
        ("compile . -o out", 2, "cannot read '.'"),
        ("compile compute.wgsl -o absent/out", 2, "cannot write 'absent/out'"),
        ("compile compute.wgsl --fast", 2, "has no flag --fast"),
        ("compile compute.wgsl --sm", 2, "--sm needs 6.N"),
        ("compile compute.wgsl --sm 6", 2, "--sm takes 6.N, not '6'"),
        ("compile compute.wgsl --sm 5.1", 2, "no shader model 5.1"),
        ("compile compute.wgsl --repeat 0", 2, "above 0"),
        ("compile compute.wgsl --override scale", 2, "NAME=VALUE"),
        ("compile compute.wgsl --bind 1:2=0:0 --bind 1:2=0:1", 2, "mapped twice"),
        ("compile compute.wgsl draw.wgsl -o out", 2, "--out-dir"),
        ("compile compute.wgsl --symbol code", 2, "--symbol needs --format header"),
        ("compile draw.wgsl", 2, "'vs' (vertex), 'fs' (pixel)"),
        ("validate compute.wgsl --sm 6.0", 2, "has no flag --sm"),
        ("compile broken.wgsl", 1, "broken.wgsl:2:18: error"),
        ("check broken.wgsl", 1, "broken.wgsl:2:18: error"),
        ("compile draw.wgsl -E absent", 1, "no entry point named 'absent'"),
        ("check compute.wgsl -E main --override scale=-1", 1, "scale"),
        ("validate compute.wgsl", 1, "DXIL is needed"),
        ("disasm compute.wgsl", 1, "DXIL is needed"),
    ],
)
def test_refusal(dxilc, command, status, message):
    done = dxilc(*command.split(), status=status)
    assert message in done.stderr
    assert done.stdout == b""


def test_a_right_shader_that_direct3d_cannot_hold(dxilc):
    source = b"var<workgroup> a: array<u32, 9000>; @compute @workgroup_size(1) fn main() { a[a[0]] = 1; }"
    dxilc("check", "-", input=source)
    assert "that Direct3D 12 has" in dxilc("compile", "-", input=source, status=3).stderr


def test_check_writes_nothing(dxilc, samples):
    before = sorted(samples.iterdir())
    done = dxilc("check", "compute.wgsl", "-E", "main")
    assert (done.stdout, done.stderr, sorted(samples.iterdir())) == (b"", "", before)


def test_version(dxilc):
    assert re.fullmatch(rb"dxilc \d+\.\d+\.\d+\n", dxilc("--version").stdout)


def test_the_manual_names_every_command_and_flag(dxilc):
    manual = "".join((ROOT / "docs" / page).read_text() for page in ("command-line.md", "options.md"))
    commands = re.findall(r"^  ([a-z-]+)  ", dxilc("--help").stdout.decode(), re.MULTILINE)
    assert "compile" in commands
    for command in commands:
        flags = re.findall(r"--[a-z][\w-]+", dxilc(command, "--help").stdout.decode())
        assert [word for word in (f"dxilc {command}", *flags) if not re.search(rf"{word}(?![\w-])", manual)] == []


@pytest.mark.parametrize(
    "spellings",
    [
        ["--sm 6.2", "--sm=6.2", "--sm 6.5 --sm 6.2"],
        ["--override scale=3", "--override 4=3", "--override @4=3", "--override scale=bits:0x3"],
        ["--hash bypass", "--hash=bypass -Emain", "--hash bypass --stage compute --repeat 3"],
    ],
)
def test_spellings_of_one_request(dxilc, spellings):
    outputs = {dxilc("compile", "compute.wgsl", *flags.split()).stdout for flags in spellings}
    assert len(outputs) == 1
    assert dxilc("compile", "compute.wgsl").stdout not in outputs


def test_bypass_hash_and_signing_again(dxilc):
    bypassed = dxilc("compile", "compute.wgsl", "--hash", "bypass").stdout
    assert bypassed[HASH] == 16 * b"\1"
    assert dxilc("sign", "-", input=bypassed).stdout == dxilc("compile", "compute.wgsl").stdout


def test_formats_hold_one_program(dxilc):
    container = dxilc("compile", "compute.wgsl").stdout
    bitcode, text, header = (
        dxilc("compile", "compute.wgsl", "--format", form).stdout for form in ("bitcode", "text", "header")
    )
    assert bitcode.startswith(b"BC\xc0\xde") and parts(container)["DXIL"].endswith(bitcode)
    assert text == dxilc("disasm", "-", input=container).stdout
    assert f"unsigned char compute[{len(container)}]".encode() in header
    assert bytes(int(byte, 16) for byte in re.findall(rb"0x\w\w", header)) == container


def test_a_symbol_stays_an_identifier(dxilc):
    header = dxilc("compile", "compute.wgsl", "--format", "header", "--symbol", "2 */ x;").stdout
    assert b"unsigned char _2____x_[" in header


def test_a_header_named_as_a_keyword(dxilc, samples):
    dxilc("compile", "compute.wgsl", "--format", "header", "-o", "default.h")
    assert "unsigned char default_[" in (samples / "default.h").read_text()


def test_time_adds_up(dxilc):
    lines = dxilc("compile", "compute.wgsl", "--time", "--repeat", "5").stderr
    phases = {name: float(time) for name, time in re.findall(r"^(\w[\w ]*?) +([\d.]+) us", lines, re.MULTILINE)}
    total = phases.pop("total")
    assert {"parse", "optimise", "validate"} <= phases.keys()
    assert sum(phases.values()) == pytest.approx(total, abs=1)
