"""Builds from other compilers and for other systems write the same bytes as this one.

$DXILC_OTHER_BUILDS lists their folders.
"""

import importlib
import os
import shutil
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness.programs import ROOT, Program
from harness.sources import SHADERS

OTHER_BUILDS = [Path(folder).resolve() for folder in os.environ.get("DXILC_OTHER_BUILDS", "").split()]
CORPUS_TOOLS = ROOT.parent / "shared/tools"
INPUTS_PER_CALL = 500  # Windows limits a command's length


def own_shaders(_):
    return [(path, ()) for path in sorted([*SHADERS.rglob("*.wgsl"), *(ROOT / "examples").rglob("*.wgsl")])]


def corpus_shaders(name):
    corpus = importlib.import_module("corpus")
    cases = corpus.load(name)
    return sorted({(case["root"] / case["file"], tuple(corpus.entry_args(case | {"entry": None}))) for case in cases})


def batches_of(shaders, folder):
    """Starting Wine takes longer than a compile, so shaders with the same flags share a call."""
    by_flags = defaultdict(list)
    for number, (path, flags) in enumerate(shaders):
        by_flags[flags].append(shutil.copyfile(path, folder / f"{number}{path.suffix}").name)
    return [
        [*names[start : start + INPUTS_PER_CALL], *flags]
        for flags, names in by_flags.items()
        for start in range(0, len(names), INPUTS_PER_CALL)
    ]


def outputs_of(build, batches, folder):
    dxilc, output = Program(build / "dxilc", folder), folder / build.name

    def compile_batch(batch):
        done = dxilc("compile", *batch, "--out-dir", output, status=None)
        assert done.returncode in (0, 1, 2, 3) and "Sanitizer" not in done.stderr, done.stderr[-4000:]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_batch, batches))
    return {path.name: path.read_bytes() for path in output.iterdir()}


@pytest.mark.skipif(not OTHER_BUILDS, reason="$DXILC_OTHER_BUILDS names no build")
@pytest.mark.parametrize("name", ["own", "wgsl-apps", "spirv", "dxbc"])
def test_same_bytes(name, build_dir, tmp_path, monkeypatch):
    if name != "own" and not CORPUS_TOOLS.exists():
        pytest.skip("there is no ../shared")
    monkeypatch.syspath_prepend(CORPUS_TOOLS)
    shaders = (own_shaders if name == "own" else corpus_shaders)(name)
    batches = batches_of(shaders, tmp_path)
    ours = outputs_of(build_dir, batches, tmp_path)
    assert len(ours) > len(shaders) * (0.5 if name == "own" else 0.9), "too few shaders compile to show anything"
    for build in OTHER_BUILDS:
        theirs = outputs_of(build, batches, tmp_path)
        differing = [file for file in ours.keys() | theirs.keys() if ours.get(file) != theirs.get(file)]
        sources = sorted({str(shaders[int(file.split(".")[0])][0]) for file in differing})
        assert not sources, f"{build.name} differs on {len(sources)} shaders, such as {sources[:5]}"
