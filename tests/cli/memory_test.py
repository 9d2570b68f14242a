"""Every public call survives the failure of any one allocation."""

import re
from collections import Counter

import pytest

from harness.inputs import LANGUAGES, write_inputs
from harness.programs import ROOT


def failures_by_call(program, paths):
    failures = Counter()
    for line in program("exhaust_memory")(*paths).stdout.decode().splitlines():
        name, count = line.split()
        failures[name] += int(count)
    return +failures


def test_every_call_with_a_result_is_tried(program, samples):
    headers = "".join(path.read_text() for path in (ROOT / "include/dxilc").glob("*.h"))
    calls = set(re.findall(r"DXILC_API dxilc_status (\w+)\([^)]*dxilc_result \*\*", headers))
    assert set(failures_by_call(program, sorted(samples.glob("*.wgsl")))) == calls


@pytest.mark.parametrize("language", LANGUAGES)
def test_calls_fail_cleanly(program, dxilc, language):
    assert failures_by_call(program, write_inputs(language, dxilc, most=4))["dxilc_module_compile"]
