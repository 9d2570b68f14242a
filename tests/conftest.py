"""The fixtures of all the script tests."""

import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness")

from harness.programs import ROOT, Program  # noqa: E402
from reference.msdx import Msdx  # noqa: E402
from reference.runners import D3D12, WebGPU  # noqa: E402


@pytest.fixture(scope="session")
def build_dir():
    return Path(os.environ.get("DXILC_BUILD", ROOT / "build")).resolve()


@pytest.fixture
def program(build_dir, tmp_path):
    """Gives a built program by its target's name. It runs in the test's own folder."""
    return lambda name: Program(build_dir / name, tmp_path)


@pytest.fixture
def dxilc(program):
    return program("dxilc")


@pytest.fixture(scope="session")
def msdx():
    tools = Msdx()
    yield tools
    tools.close()


@pytest.fixture(scope="session")
def d3d12():
    with D3D12() as runner:
        yield runner


@pytest.fixture(scope="session")
def dawn():
    with WebGPU() as runner:
        yield runner


@pytest.fixture
def posix_only(dxilc):
    if dxilc.is_for_windows:
        pytest.skip("it tests behaviour on POSIX systems")


@pytest.fixture
def without_sanitisers(build_dir):
    if "DXILC_SANITIZE:STRING=\n" not in (build_dir / "CMakeCache.txt").read_text():
        pytest.skip("sanitisers change what it measures")
