"""A short run of the random programs, which exercise the optimiser far more than written tests do."""

import pytest

from random_programs.comparison import Comparison
from random_programs.programs import generate


@pytest.mark.parametrize("seed", range(60))
def test_agrees_with_dawn(seed, build_dir, tmp_path, msdx, d3d12, dawn):
    assert Comparison(build_dir / "dxilc", tmp_path, msdx, d3d12, dawn).find_fault(generate(seed)) is None
