"""Mistakes in a host's layout are errors that name what is wrong."""

import json

import pytest

from harness.programs import ROOT

HOSTS = ROOT / "examples/hosts"


def changed(layout, path, value):
    """None removes the member."""
    *outer, last = path
    inner = layout
    for key in outer:
        inner = inner[key]
    if value is None:
        del inner[last]
    else:
        inner[last] = value
    return layout


# fmt: off
@pytest.mark.parametrize(("host", "entry", "path", "value", "message"), [
    ("wgpu", "compute", ["semantics"], "LOC", "semantics is an unknown key"),
    ("wgpu", "compute", ["bindings", 5, "dynamic-offset", "ofset"], 0,
     "bindings[5].dynamic-offset.ofset is an unknown key"),
    ("wgpu", "compute", ["bindings", 7], None, "no entry for group 1, binding 7"),
    ("wgpu", "compute", ["bindings", 7, "binding"], 2, "group 1, binding 2 is mapped twice"),
    ("wgpu", "compute", ["bindings", 7, "register"], 0,
     "'output' and 'extra' are both bound to register u0 in space 0"),
    ("wgpu", "compute", ["bindings", 0, "register"], 3,
     "'frame' and 'runtime_constants' are both bound to register b3"),
    ("wgpu", "fragment", ["sampler-heaps", "comparison", "register"], 2047,
     "'sampler_heap' and 'comparison_sampler_heap' are both bound to register s2047"),
    ("wgpu", "fragment", ["bindings", 4, "register"], 0,
     "the sampler index of group 0, binding 5 and the sampler index of group 0, binding 6 are both read from byte 0"),
    ("wgpu", "vertex", ["runtime", "first-instance", "offset"], None,
     "the first vertex and the first instance are both read from byte 0 of b3 in space 1"),
    ("dawn", "compute", ["runtime", "workgroup-count", "offset"], 4,
     "the immediates and the workgroup count are both read from byte 4 of b0 in space 8"),
    ("dawn", "compute", ["bindings", 6, "dynamic-offset", "offset"], 20,
     "the dynamic length of group 1, binding 0 and the dynamic offset of group 1, binding 2"),
])
# fmt: on
def test_a_mistake_is_named(dxilc, tmp_path, host, entry, path, value, message):
    layout = changed(json.loads((HOSTS / f"{host}.json").read_text()), path, value)
    (tmp_path / "layout.json").write_text(json.dumps(layout))
    arguments = [HOSTS / "webgpu.wgsl", "-E", f"{entry}_main", "--options", "layout.json", "-o", "out"]
    done = dxilc("compile", *arguments, status=None)
    assert message in done.stderr
    assert done.returncode in (1, 2)
    assert not (tmp_path / "out").exists()


def test_stages_that_do_not_belong_together_are_not_written(dxilc, tmp_path):
    (tmp_path / "s.wgsl").write_text("""
        @vertex fn vertex() -> @builtin(position) vec4f { return vec4f(); }
        @fragment fn pixel(@location(2) tint: vec4f) -> @location(0) vec4f { return tint; }""")
    assert "LOC2" in dxilc("compile", "s.wgsl", "--pipeline", "--out-dir", "out", status=1).stderr
    assert not list((tmp_path / "out").iterdir())
    dxilc("compile", "s.wgsl", "--out-dir", "out")
    assert "reads LOC2" in dxilc("link", "out/s.vertex.dxil", "out/s.pixel.dxil", status=1).stderr
