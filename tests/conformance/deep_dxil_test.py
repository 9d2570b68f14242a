"""DXIL that nests up to the reader's limit, and far past it, is listed and answered on a 512 KiB stack."""

import pytest

from harness.deep_dxil import SHAPES

STACK_KIB = 512
LIMITED = ("arrays", "structs", "constants")
ABSURD = {**dict.fromkeys(LIMITED, 300), "metadata": 4000}  # Microsoft's assembler has a stack too


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("is_absurd", [False, True])
def test_deep_dxil_fits_the_stack(name, is_absurd, program, msdx, tmp_path):
    depth = ABSURD.get(name, 10_000) if is_absurd else 126
    (tmp_path / "deep.ll").write_text(SHAPES[name](depth))
    assembled = msdx.assemble(tmp_path / "deep.ll")
    assert assembled.ok, assembled.message
    (tmp_path / "deep.dxil").write_bytes(assembled.output)
    done = program("small_stack")(STACK_KIB, "deep.dxil", status=None)
    assert done.returncode in (0, 1), done.stderr[:500]
    assert ("levels of nesting" in done.stderr) == (is_absurd and name in LIMITED), done.stderr[:500]
