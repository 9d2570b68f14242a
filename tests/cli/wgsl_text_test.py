"""WGSL files as editors save them, and WGSL's limits."""

import json

import pytest

CLEAN = """\
// Größe
@group(0) @binding(0) var<storage, read_write> größe: u32;
@compute @workgroup_size(1) fn main() {
    größe = größe + 1;
}
"""
SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.fixture
def compile_bytes(dxilc, tmp_path):
    def run(source, status=0):
        (tmp_path / "in.wgsl").write_bytes(source)
        done = dxilc("compile", "in.wgsl", "-o", "out.dxil", "--messages", "json", status=status)
        return json.loads(done.stderr.splitlines()[0]) if status else (tmp_path / "out.dxil").read_bytes()

    return run


@pytest.mark.parametrize("way", SAVED)
def test_gives_the_clean_files_bytes(way, compile_bytes):
    assert compile_bytes(SAVED[way](CLEAN)) == compile_bytes(CLEAN.encode())


@pytest.mark.parametrize("way", SAVED)
def test_places_errors_by_character(way, compile_bytes):
    error = compile_bytes(SAVED[way](CLEAN.replace("+ 1", "+ one")), status=1)
    assert (error["line"], error["column"]) == (4, 18 if way == "tabs" else 21)
    error = compile_bytes(SAVED[way]("const a = one;\n"), status=1)
    assert (error["line"], error["column"]) == (1, 11)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"])
def test_names_another_encoding(encoding, compile_bytes):
    error = compile_bytes(CLEAN.encode(encoding), status=1)
    assert ("not UTF-8" if encoding == "latin-1" else encoding[:6].upper()) in error["message"]
    assert error["help"] == "save the file as UTF-8"


def test_check_gives_webgpus_verdict_on_a_byte_order_mark(dxilc, tmp_path):
    (tmp_path / "in.wgsl").write_bytes(CLEAN.encode("utf-8-sig"))
    assert "byte-order mark" in dxilc("check", "in.wgsl", status=1).stderr


def repeated(pattern, count):
    return "".join(pattern.format(i, i + 1) for i in range(count))


# Each makes declarations and a body for `main`, from a count.
LIMITS = {
    "statements": (255, lambda n: ("", "{" * n + "}" * n)),
    "expressions": (512, lambda n: ("", "var a = 1; a = " + "(" * (n - 1) + "a" + ")" * (n - 1) + ";")),
    "types": (255, lambda n: ("alias T0 = i32;" + repeated("alias T{1} = array<T{0}, 1>;", n), "")),
    "parameters": (511, lambda n: (f"fn f({repeated('a{0}: i32,', n)}) {{}}", "")),
    "members": (16383, lambda n: (f"struct S {{ {repeated('a{0}: i32,', n)} }}", "")),
    "arguments": (65535, lambda n: (f"const a = array({'1,' * n});", "")),
    "entry points": (4096, lambda n: (repeated("@fragment fn f{0}() {{}}", n - 1), "")),
}


def test_entry_points_that_together_use_too_much_are_refused(dxilc):
    shared = repeated("@group(0) @binding({0}) var<uniform> v{0}: u32;", 3000) + "@group(0) @binding(0) var s: sampler;"
    users = f"fn g() {{ {repeated('_ = v{0};', 3000)} }}" + repeated("@fragment fn f{0}() {{ g(); }}", 3000)
    assert "the entry points together use" in dxilc("check", "-", input=(shared + users).encode(), status=1).stderr


def test_join_of_too_many_paths_and_variables_is_refused(dxilc):
    count = 7000
    cases = f"switch d {{ {repeated('case {0} {{ v{0} = d; }}', count)} default {{}} }}"
    body = repeated("var v{0} = 0;", count) + cases + repeated("d += v{0};", count)
    source = f"@group(0) @binding(0) var<storage, read_write> d: i32; @fragment fn main() {{ {body} }}"
    assert "the paths that join" in dxilc("compile", "-", "-o", "-", input=source.encode(), status=1).stderr


@pytest.mark.parametrize("name", LIMITS)
def test_takes_a_limit_and_names_it_beyond(name, dxilc, tmp_path):
    limit, make = LIMITS[name]
    for count, status in ((limit, 0), (limit + 1, 1)):
        (tmp_path / "in.wgsl").write_text("{} @compute @workgroup_size(1) fn main() {{ {} }}".format(*make(count)))
        done = dxilc("compile", "in.wgsl", "-E", "main", "-o", "out.dxil", status=status)
    assert f" {limit}" in done.stderr.splitlines()[0]
