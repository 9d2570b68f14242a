"""The libraries show a host no name that could clash with its own."""

import subprocess

import pytest

IMPORT_GLUE = ("_head_dxilc", "__dxilc_dll")  # how an import library names its DLL


@pytest.mark.usefixtures("without_sanitisers")
@pytest.mark.parametrize("kind", ["static", "shared"])
def test_only_dxilc_names(dxilc, build_dir, kind):
    if dxilc.is_for_windows:
        command = ["x86_64-w64-mingw32-nm", "--extern-only", "libdxilc.a" if kind == "static" else "libdxilc.dll.a"]
    else:
        command = ["nm", *(["--extern-only", "libdxilc.a"] if kind == "static" else ["--dynamic", "libdxilc.so"])]
    names = subprocess.check_output([*command, "--defined-only", "--just-symbols"], cwd=build_dir, text=True).split()
    assert "dxilc_compile" in names
    assert [name for name in names if not name.removeprefix("__imp_").startswith(("dxilc_", *IMPORT_GLUE))] == []
