"""What the public builder makes, as dxilc's own validator and disassembler see it."""

import re

import pytest


def test_each_operation_is_in_its_shader(program, dxilc, tmp_path):
    program("build_operations")()
    shaders = sorted(tmp_path.glob("*.dxil"))
    dxilc("validate", *[path.name for path in shaders[: len(shaders) // 2]])
    dxilc("validate", *[path.name for path in shaders[len(shaders) // 2 :]])
    missing = []
    for path in shaders:
        opcode = int(path.name.split("-")[0])
        if not re.search(rf'@"?dx\.op\.[^(]*\(i32 {opcode}[,)]', dxilc("disasm", path.name).stdout.decode()):
            missing.append(path.name)
    assert not missing
    assert len({path.name.split("-")[0] for path in shaders}) == 280


def test_each_kind_of_shader_is_valid(program, dxilc, tmp_path):
    program("build_shaders")()
    dxilc("validate", *[path.name for path in tmp_path.glob("*.dxil")])
    assert "dx.break.cond" in dxilc("disasm", "wave_break.dxil").stdout.decode()


def test_the_example_folds_constants(program, dxilc):
    program("expression")("1 < 2 ? x * (2 + 3) : sin(x)", "out.dxil")
    text = dxilc("disasm", "out.dxil").stdout.decode()
    assert re.search(r"fmul fast float %\d+, 5\.0\n", text)
    assert "dx.op.unary" not in text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x +", "column 4: expected a number"),
        ("min(x)", "column 6: expected ','"),
        ("x y", "column 3: expected an operator"),
        ("(" * 500, "nests too deeply"),
    ],
    ids=["operand", "argument", "operator", "nesting"],
)
def test_the_example_reports_errors(program, tmp_path, text, message):
    assert message in program("expression")(text, "out.dxil", status=1).stderr
    assert not (tmp_path / "out.dxil").exists()
