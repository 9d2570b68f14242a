"""The one-file shader tests, through Microsoft's validator and on Direct3D 12."""

import pytest

from harness.compiling import compile_test
from harness.directives import read_test
from harness.running import run_test
from harness.sources import all_shader_tests, name_of


@pytest.mark.parametrize("path", all_shader_tests(), ids=name_of)
def test_conforms(path, dxilc, msdx, d3d12):
    test = read_test(path)
    for containers in compile_test(test, dxilc, msdx):
        for container in containers:
            verdict = msdx.validate(container)
            assert verdict.ok, f"Microsoft's validator refuses {container}:\n{verdict.message}"
        if test.job:
            run_test(test, containers, d3d12)
