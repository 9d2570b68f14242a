"""Threads share one module without a lock. CI also runs this under ThreadSanitizer."""

import pytest

from harness.inputs import LANGUAGES, write_inputs


@pytest.mark.parametrize("language", LANGUAGES)
def test_threads_get_the_same_bytes(program, dxilc, language):
    paths = write_inputs(language, dxilc, most=30)
    assert int(program("share_module")(*paths).stdout) >= len(paths)
