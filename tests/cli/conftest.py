import pytest

from harness.samples import BROKEN, COMPUTE, DRAW


@pytest.fixture
def samples(tmp_path):
    """The test's folder, with compute.wgsl, draw.wgsl and broken.wgsl in it."""
    for name, source in {"compute": COMPUTE, "draw": DRAW, "broken": BROKEN}.items():
        (tmp_path / f"{name}.wgsl").write_bytes(source)
    return tmp_path
