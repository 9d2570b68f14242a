"""How errors are shown."""

import json
import os
import re

import pytest

from harness.samples import BROKEN

pytestmark = pytest.mark.usefixtures("samples")
COLOUR = re.compile(r"\x1b\[[\d;]*m")


def test_an_error_marks_its_place(dxilc):
    first, source, marks = dxilc("check", "broken.wgsl", status=1).stderr.split("\n")[:3]
    assert first.startswith("broken.wgsl:2:18: error: ")
    assert source.endswith("| " + BROKEN.decode().split("\n")[1])
    assert marks.index("^") == source.index("missing") and marks.count("^") == len("missing")


def test_columns_count_characters(dxilc):
    source = "const größe = missing;".encode()
    first, line, marks = dxilc("check", "-", input=source, status=1).stderr.split("\n")[:3]
    assert first.startswith("stdin:1:15:")
    assert marks.index("^") == line.index("missing")


def test_a_long_line_is_cut_around_the_place(dxilc):
    source = b"/*" + 100_000 * b"x" + b"*/ const a = missing; /*" + 100_000 * b"y" + b"*/"
    message = dxilc("check", "-", input=source, status=1).stderr
    assert "const a = missing;" in message and len(message) < 1000


def test_source_text_cannot_steer_a_terminal(dxilc):
    message = dxilc("check", "-", input=b"const a = missing; // \x1b[2J \xc2\x9b", status=1).stderr
    assert "missing" in message and not re.search("[\x1b\x9b]", message)


def test_colour_changes_nothing_else(dxilc):
    plain = dxilc("check", "broken.wgsl", status=1).stderr
    coloured = dxilc("check", "broken.wgsl", "--messages", "color", status=1).stderr
    assert coloured != plain and COLOUR.sub("", coloured) == plain


@pytest.mark.usefixtures("posix_only")
@pytest.mark.parametrize(
    ("flags", "no_color", "is_coloured"), [([], "", True), ([], "1", False), (["--messages", "plain"], "", False)]
)
def test_colour_on_a_terminal(dxilc, flags, no_color, is_coloured):
    _, shown = dxilc.on_terminal("check", "broken.wgsl", *flags, env=os.environ | {"NO_COLOR": no_color})
    assert "missing" in shown and bool(COLOUR.search(shown)) == is_coloured


def test_json(dxilc):
    diagnostic = json.loads(dxilc("check", "broken.wgsl", "--messages", "json", status=1).stderr)
    assert (diagnostic["severity"], diagnostic["file"]) == ("error", "broken.wgsl")
    assert (diagnostic["line"], diagnostic["column"]) == (2, 18)
    assert BROKEN[diagnostic["offset"] :][: diagnostic["length"]] == b"missing"


@pytest.mark.usefixtures("posix_only")
def test_json_keeps_a_file_name_as_text(dxilc, samples):
    name = 'a"b\\c\n.wgsl'
    (samples / name).write_bytes(BROKEN)
    assert json.loads(dxilc("check", name, "--messages", "json", status=1).stderr)["file"] == name
