"""The one-file shader tests, as far as they go without the reference tools."""

import pytest

from harness.compiling import compile_test
from harness.directives import read_test
from harness.sources import NEED_MICROSOFTS_TOOLS, all_shader_tests, name_of

PATHS = [path for path in all_shader_tests() if path.suffix not in NEED_MICROSOFTS_TOOLS]


@pytest.mark.parametrize("path", PATHS, ids=name_of)
def test_compiles(path, dxilc):
    compile_test(read_test(path), dxilc)
