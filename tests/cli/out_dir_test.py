"""Many inputs and entry points in one call."""

import pytest

from harness.samples import COMPUTE

pytestmark = pytest.mark.usefixtures("samples")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_every_entry_point_as_if_compiled_alone(dxilc, samples):
    done = dxilc("compile", "compute.wgsl", "draw.wgsl", "--out-dir", "new/folder")
    assert (done.stdout, done.stderr) == (b"", "")
    assert contents(samples / "new/folder") == {
        f"{stem}.{entry}.dxil": dxilc("compile", f"{stem}.wgsl", "-E", entry).stdout
        for stem, entry in [("compute", "main"), ("draw", "vs"), ("draw", "fs")]
    }


def test_threads_change_nothing(dxilc, samples):
    names = [f"{number}.wgsl" for number in range(100)]
    for number, name in enumerate(names):
        (samples / name).write_bytes(COMPUTE.replace(b"= 2", b"= %d" % number))
    for jobs in (1, 8):
        dxilc("compile", *names, "--out-dir", f"on-{jobs}", "-j", jobs)
    assert len(set(contents(samples / "on-1").values())) == len(names)
    assert contents(samples / "on-1") == contents(samples / "on-8")


def test_a_failure_stops_no_other_input(dxilc, samples):
    done = dxilc("compile", "broken.wgsl", "compute.wgsl", "--out-dir", "out", status=1)
    assert "failed: broken.wgsl" in done.stderr and "1 of 2 files failed" in done.stderr
    assert list(contents(samples / "out")) == ["compute.main.dxil"]


@pytest.mark.parametrize("flags", [["-E", "fs"], ["--stage", "fragment"]])
def test_choosing_entry_points(dxilc, samples, flags):
    dxilc("compile", "draw.wgsl", "--out-dir", "out", "--format", "header", *flags)
    assert list(contents(samples / "out")) == ["draw.fs.h"]
    assert b"unsigned char draw_fs[" in (samples / "out/draw.fs.h").read_bytes()


@pytest.mark.parametrize("mode", [[], ["--pipeline"]])
def test_a_misspelt_entry_point_among_others(dxilc, mode):
    done = dxilc("compile", "draw.wgsl", "--out-dir", "out", "-E", "vs", "-E", "sf", *mode, status=1)
    assert "'sf'" in done.stderr


def test_two_inputs_of_one_name(dxilc, samples):
    (samples / "other").mkdir()
    (samples / "other/Compute.wgsl").write_bytes(COMPUTE)
    done = dxilc("compile", "compute.wgsl", "other/Compute.wgsl", "--out-dir", "out", status=2)
    assert "would both be written" in done.stderr


def test_no_output_replaces_an_input(dxilc, samples):
    dxilc("compile", "draw.wgsl", "-E", "vs", "-o", "compute.main.dxil")
    before = contents(samples)
    done = dxilc("compile", "compute.wgsl", "compute.main.dxil", "--out-dir", ".", "-j1", status=2)
    assert "would replace an input" in done.stderr
    assert contents(samples) == before


@pytest.mark.usefixtures("posix_only")
def test_progress_on_a_terminal(dxilc):
    status, shown = dxilc.on_terminal("compile", "compute.wgsl", "draw.wgsl", "--out-dir", "out", "-j1")
    assert (status, shown) == (0, "compiled 1 of 2 files\r\x1b[K")
