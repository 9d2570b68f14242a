"""dxilc as its users get it: from the packages that `make package` leaves in the build folder, and by FetchContent."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.programs import ROOT

CONSUMER = Path(__file__).parent / "consumer"
SOURCE = (CONSUMER / "shader.wgsl").read_bytes()
DXILC_UNSUPPORTED = 3


def run(*command, status=0, **more):
    done = subprocess.run(command, capture_output=True, check=False, **more)
    assert done.returncode == status, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout


@pytest.fixture
def expected(dxilc):
    return dxilc("compile", "-", input=SOURCE).stdout


@pytest.fixture
def prefix(build_dir, tmp_path):
    (package,) = build_dir.glob("*.deb")
    run("apt-get", "install", "--simulate", package)
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    return tmp_path / "root/usr"


def build_consumer(folder, *flags):
    shutil.copytree(CONSUMER, folder / "source", dirs_exist_ok=True)
    run("cmake", "-S", folder / "source", "-B", folder / "build", *flags)
    run("cmake", "--build", folder / "build", "--parallel", str(os.cpu_count()))
    return folder / "build"


def check_consumer(build, expected, dxilc):
    for name in ("with_static", "with_shared", "embed"):
        assert run(build / name, input=SOURCE) == expected, name
    (resource,) = json.loads(dxilc("reflect", build / "shaders/with_options.dxil").stdout)["resources"]
    assert (resource["space"], resource["register"]) == (3, 5)


def test_deb_has_the_program_and_its_man_page(prefix, expected):
    assert run(prefix / "bin/dxilc", "compile", "-", input=SOURCE) == expected
    page = (prefix / "share/man/man1/dxilc.1").read_text()
    assert ".SS dxilc root\\-signature" in page and ".B \\-\\-out\\-dir DIR\n" in page


def test_tarball_runs_from_anywhere(build_dir, tmp_path, expected):
    (tarball,) = build_dir.glob("dxilc-*.tar.gz")
    run("tar", "-xf", tarball, "-C", tmp_path, "--strip-components=1")
    assert run(tmp_path / "bin/dxilc", "compile", "-", input=SOURCE) == expected


@pytest.mark.parametrize("linking", [[], ["--static"]], ids=["shared", "static"])
def test_pkg_config(prefix, tmp_path, expected, linking):
    (description,) = prefix.rglob("dxilc.pc")
    flags = run("pkg-config", "--cflags", "--libs", *linking, description).decode().split()
    run("cc", CONSUMER / "compile.c", *flags, *linking, "-o", tmp_path / "compile")
    assert run(tmp_path / "compile", input=SOURCE, env={"LD_LIBRARY_PATH": description.parents[1]}) == expected


def test_find_package_and_rebuilding_a_changed_shader(prefix, tmp_path, expected, dxilc):
    build = build_consumer(tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    check_consumer(build, expected, dxilc)
    changed = SOURCE.replace(b"7", b"8")
    (tmp_path / "source/shader.wgsl").write_bytes(changed)
    run("cmake", "--build", build)
    assert run(build / "embed") == dxilc("compile", "-", input=changed).stdout


@pytest.fixture
def repository(tmp_path):
    """The tracked files as they are now, committed or not."""
    git = ["git", f"--git-dir={tmp_path}/dxilc.git", f"--work-tree={ROOT}"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", "--pathspec-from-file=-", input=run("git", "ls-files", cwd=ROOT), cwd=ROOT)
    run(*git, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--message=dxilc")
    return f"file://{tmp_path}/dxilc.git"


def test_fetch_content_with_front_ends_left_out(repository, tmp_path, expected, dxilc):
    spirv_magic = b"\x03\x02\x23\x07"
    build = build_consumer(tmp_path, f"-DDXILC_URL={repository}", "-DDXILC_SPIRV=OFF", "-DDXILC_DXBC=OFF")
    check_consumer(build, expected, dxilc)
    run(build / "with_static", input=spirv_magic, status=DXILC_UNSUPPORTED)

    run("cmake", "-B", build, "-S", tmp_path / "source", "-DDXILC_WGSL=OFF", "-DDXILC_SPIRV=ON")
    run("cmake", "--build", build, "--parallel", str(os.cpu_count()), "--target", "with_static")
    run(build / "with_static", input=SOURCE, status=DXILC_UNSUPPORTED)
    assert run(build / "with_static", input=expected) == expected
