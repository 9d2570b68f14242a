"""The JSON file that --options reads."""

import pytest

pytestmark = pytest.mark.usefixtures("samples")

OPTIONS = """{
  "sm": "6.2",
  "no-division-guards": true,
  "overrides": {"scale": 5},
  "bindings": [{"group": 1, "binding": 2, "space": 7, "register": 4000000000}]
}
"""
FLAGS = ["--sm", "6.2", "--no-division-guards", "--override", "scale=5", "--bind", "1:2=7:4000000000"]


def compile_with(dxilc, options, *flags, status=0):
    (dxilc.folder / "host.json").write_bytes(options)
    return dxilc("compile", "compute.wgsl", "--options", "host.json", *flags, status=status)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_keys_do_what_flags_do(dxilc, encoding, newline):
    done = compile_with(dxilc, OPTIONS.replace("\n", newline).encode(encoding))
    assert done.stdout == dxilc("compile", "compute.wgsl", *FLAGS).stdout


def test_later_flags_win(dxilc):
    later = ["--sm", "6.4", "--override", "scale=9", "--no-division-guards=false"]
    expected = dxilc("compile", "compute.wgsl", *FLAGS[-2:], *later[:4]).stdout
    assert compile_with(dxilc, OPTIONS.encode(), *later).stdout == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (b"", "host.json:1: this is not JSON"),
        (b'{\n"sm": "6.2",\n}', "host.json:3: this is not JSON"),
        ("{}".encode("utf-16"), "UTF-16"),
        (b"[]", "must hold a JSON object"),
        (b'{"shader-model": "6.2"}', "shader-model is an unknown key"),
        (b'{"sm": 6.2}', 'such as "6.2"'),
        (b'{"sm": "6.2", "sm": "6.3"}', "sm is given twice"),
        (b'{"output": "elsewhere"}', "only for the command line"),
        (b'{"bindings": [{"group": 1, "binding": 2, "regster": 0}]}', "bindings[0].regster is an unknown key"),
        (b'{"bindings": [{"group": 1, "binding": 2}]}', "bindings[0].register must be given"),
        (b'{"bindings": [{"group": 1.5, "binding": 2, "register": 0}]}', "bindings[0].group must be a whole number"),
        (b'{"runtime": {"workgroup-count": "zero"}}', "workgroup count cannot be zero"),
        (b'{"runtime": {"first-vertex": {"register": 0, "offset": 2}}}', "multiple of 4"),
        (100_000 * b"[", "this is not JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusal(dxilc, options, message):
    assert message in compile_with(dxilc, options, status=2).stderr
