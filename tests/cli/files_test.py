"""Reading files as users save them, and writing them without ever leaving damage."""

import ctypes
import resource
import signal
import subprocess

import pytest

from harness.samples import BROKEN, COMPUTE

pytestmark = pytest.mark.usefixtures("samples")


@pytest.fixture
def expected(dxilc):
    return dxilc("compile", "compute.wgsl").stdout


def test_a_failure_leaves_the_output_untouched(dxilc, samples):
    (samples / "out.dxil").write_bytes(b"old")
    dxilc("compile", "broken.wgsl", "-o", "out.dxil", status=1)
    dxilc("compile", "broken.wgsl", "-o", "new.dxil", status=1)
    dxilc("sign", "out.dxil", status=1)
    assert {path.name: path.read_bytes() for path in samples.glob("*.dxil*")} == {"out.dxil": b"old"}


@pytest.mark.usefixtures("posix_only")
def test_a_full_disk_leaves_the_output_untouched(dxilc, samples):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (samples / "out.dxil").write_bytes(b"old")
    done = dxilc("compile", "compute.wgsl", "-o", "out.dxil", status=2, preexec_fn=limit_file_size)
    assert "cannot write 'out.dxil'" in done.stderr
    assert {path.name: path.read_bytes() for path in samples.glob("*.dxil*")} == {"out.dxil": b"old"}


def test_success_replaces_a_longer_file(dxilc, samples, expected):
    (samples / "out.dxil").write_bytes(bytes(100_000))
    dxilc("compile", "compute.wgsl", "-o", "out.dxil")
    assert (samples / "out.dxil").read_bytes() == expected


def test_the_output_never_replaces_the_source(dxilc, samples):
    assert "would replace an input" in dxilc("compile", "compute.wgsl", "-o", "./compute.wgsl", status=2).stderr
    assert (samples / "compute.wgsl").read_bytes() == COMPUTE


@pytest.mark.parametrize("output", [["-o", "compute.main.dxil"], ["--out-dir", "."]])
def test_the_output_never_replaces_a_file_that_a_flag_read(dxilc, samples, output):
    (samples / "compute.main.dxil").write_text("{}")
    done = dxilc("compile", "compute.wgsl", "--options", "compute.main.dxil", *output, status=2)
    assert "would replace an input" in done.stderr
    assert (samples / "compute.main.dxil").read_text() == "{}"


@pytest.mark.usefixtures("posix_only")
def test_a_read_only_output_is_not_replaced(dxilc, samples):
    def give_up_roots_powers():
        set_secure_bits, no_root = 28, 1
        ctypes.CDLL(None).prctl(set_secure_bits, no_root, 0, 0, 0)  # for other users it fails, and is not needed

    (samples / "out.dxil").touch(mode=0o444)
    if subprocess.call(["test", "-w", samples / "out.dxil"], preexec_fn=give_up_roots_powers) == 0:
        pytest.skip("this user can write any file")
    done = dxilc("compile", "compute.wgsl", "-o", "out.dxil", status=2, preexec_fn=give_up_roots_powers)
    assert "cannot write 'out.dxil'" in done.stderr
    assert (samples / "out.dxil").read_bytes() == b""


@pytest.mark.usefixtures("posix_only")
def test_links_and_permissions_survive(dxilc, samples, expected):
    (samples / "real").touch(mode=0o600)
    (samples / "link").symlink_to("real")
    dxilc("compile", "compute.wgsl", "-o", "link")
    assert (samples / "link").is_symlink()
    assert (samples / "real").read_bytes() == expected
    assert (samples / "real").stat().st_mode & 0o777 == 0o600


def test_standard_streams(dxilc, expected):
    assert dxilc("compile", "-", "-o", "-", input=COMPUTE).stdout == expected
    assert dxilc("compile", "-", input=expected).stdout == expected
    assert dxilc("compile", "-", input=BROKEN, status=1).stderr.startswith("stdin:2:18: error")


@pytest.mark.usefixtures("posix_only")
def test_binary_output_is_kept_off_a_terminal(dxilc):
    status, shown = dxilc.on_terminal("compile", "compute.wgsl")
    assert status == 2 and "name a file with -o" in shown


def test_non_ascii_paths(dxilc, samples, expected):
    folder = samples / "Größe 着色器 🎨"
    folder.mkdir()
    (folder / "тень.wgsl").write_bytes(COMPUTE.replace(b"main", "główna".encode()))
    (folder / "été.wgsl").write_bytes(BROKEN)
    dxilc("compile", "compute.wgsl", "-o", f"{folder.name}/出力.dxil")
    dxilc("compile", f"{folder.name}/тень.wgsl", "-E", "główna", "--out-dir", f"{folder.name}/ü")
    assert (folder / "出力.dxil").read_bytes() == expected
    assert "główna".encode() in dxilc("reflect", "-", input=(folder / "ü/тень.główna.dxil").read_bytes()).stdout
    assert f"{folder.name}/été.wgsl:2:18" in dxilc("check", f"{folder.name}/été.wgsl", status=1).stderr


def test_a_name_that_starts_with_a_hyphen(dxilc, samples, expected):
    (samples / "-x.wgsl").write_bytes(COMPUTE)
    assert dxilc("compile", "--", "-x.wgsl").stdout == expected


SAVED = {
    "byte-order-mark": lambda source: b"\xef\xbb\xbf" + source,
    "crlf": lambda source: source.replace(b"\n", b"\r\n"),
    "cr": lambda source: source.replace(b"\n", b"\r"),
    "no-final-newline": lambda source: source.rstrip(),
}


@pytest.mark.parametrize("form", SAVED)
def test_source_as_editors_save_it(dxilc, expected, form):
    assert dxilc("compile", "-", input=SAVED[form](COMPUTE)).stdout == expected
    message = dxilc("compile", "-", input=SAVED[form](BROKEN), status=1).stderr
    assert message == dxilc("compile", "-", input=BROKEN, status=1).stderr


@pytest.mark.parametrize(("encoding", "cause"), [("utf-16", "UTF-16"), ("latin-1", "UTF-8")])
def test_another_encoding_is_named(dxilc, encoding, cause):
    source = ("// café\n" + COMPUTE.decode()).encode(encoding)
    assert cause in dxilc("compile", "-", input=source, status=1).stderr
