"""An override that is named twice, once by its name and once by its id."""

import pytest

from harness.samples import COMPUTE
from harness.sources import spirv_of

GLSL = """#version 450
layout(constant_id = 4) const uint scale = 2;
layout(binding = 0) buffer Data { uint data; };
void main() { data *= scale; }
"""


@pytest.fixture(params=["wgsl", "spirv"])
def source(request, tmp_path):
    if request.param == "wgsl":
        return COMPUTE
    (tmp_path / "s.comp").write_text(GLSL)
    return spirv_of(tmp_path / "s.comp", tmp_path).read_bytes()


@pytest.mark.parametrize("flags", ["--open scale --override 4=3", "--override 4=3 --open scale"])
def test_it_is_both_open_and_set(dxilc, source, flags):
    expected = dxilc("compile", "-", "--open", "scale", "--override", "scale=3", input=source).stdout
    assert dxilc("compile", "-", *flags.split(), input=source).stdout == expected
