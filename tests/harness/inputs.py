"""The shaders of the project's own tests as inputs of each language, for tests and fuzzers that need many.

python3 -m harness.inputs DXILC FOLDER LANGUAGE... writes them to FOLDER/LANGUAGE.
"""

import sys
from pathlib import Path

from dxbc.casebook import written_cases

from .directives import read_test
from .programs import Program
from .sources import NEED_MICROSOFTS_TOOLS, all_shader_tests, make_input

LANGUAGES = ("wgsl", "spirv", "dxbc", "dxil")


def _spread(items, most):
    return items[:: -(-len(items) // most)] if most else items


def _tests(suffix_is_wanted, most):
    tests = [read_test(path) for path in all_shader_tests() if suffix_is_wanted(path.suffix)]
    return _spread([test for test in tests if test.status == 0], most)


def _wgsl(dxilc, most):
    return [test.path.read_bytes() for test in _tests(lambda suffix: suffix == ".wgsl", most)]


def _spirv(dxilc, most):
    tests = _tests(lambda suffix: suffix not in NEED_MICROSOFTS_TOOLS | {".wgsl"}, most)
    stages = [(test, stage) for test in tests for stage in test.stages or [None]]
    return [make_input(test, stage, dxilc.folder, None).read_bytes() for test, stage in stages]


def _dxbc(dxilc, most):
    cases = _spread([case for case in written_cases() if not case.is_malformed()], most)
    return [bytes(shader.data) for case in cases for shader in case.shaders()]


def _dxil(dxilc, most):
    """Some sources compile only with their test's options, and are left out."""
    outputs = dxilc.folder / "compiled"
    for language in LANGUAGES[:-1]:
        sources = write_inputs(language, dxilc, most and most // 2)
        dxilc("compile", *sources, "--dialect", "wgpu", "--out-dir", outputs, status=None)
    return [path.read_bytes() for path in sorted(outputs.iterdir())]


def write_inputs(language, dxilc, most=None):
    """Fills a folder named after the language in `dxilc.folder`, from at most about `most` tests."""
    folder = dxilc.folder / language
    folder.mkdir(exist_ok=True)
    inputs = {"wgsl": _wgsl, "spirv": _spirv, "dxbc": _dxbc, "dxil": _dxil}[language](dxilc, most)
    assert inputs, f"no test gives {language}"
    paths = [folder / f"{language}-{number}" for number in range(len(inputs))]
    for path, data in zip(paths, inputs, strict=True):
        path.write_bytes(data)
    return paths


if __name__ == "__main__":
    for name in sys.argv[3:]:
        write_inputs(name, Program(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()))
