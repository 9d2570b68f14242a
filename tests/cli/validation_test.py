"""The validator through the command line, and its page in the docs. tests/unit/rules_test.c breaks each rule."""

import re

import pytest

from harness.programs import ROOT
from reference.msdx import parts

RULE = r"(?:Bitcode|Container|Decl|Flow|Instr|Meta|Sm|Types)\.\w+"
RULES_OF_DXIL = 304
OUR_OWN = {"Container.Hash"}


def quoted_rules(pattern):
    return {rule for path in ROOT.glob(pattern) for rule in re.findall(f'"({RULE})"', path.read_text())}


def documented(heading):
    """The rules in the last column of a section's table, whose number the section also states."""
    section = (ROOT / "docs/validation.md").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    rules = [rule for row in section.splitlines() if "|" in row for rule in re.findall(RULE, row.split("|")[-2])]
    assert f"{len(rules)} of the {RULES_OF_DXIL}." in section
    return set(rules)


def test_the_docs_list_the_rules_that_the_source_reports():
    checked, unchecked = documented("Rules that are checked"), documented("Rules that are not checked")
    assert checked | OUR_OWN == quoted_rules("src/validate/*.c")
    assert len(checked | unchecked) == len(checked) + len(unchecked) == RULES_OF_DXIL


def test_every_rule_is_broken_by_a_test():
    assert quoted_rules("tests/unit/rules/*.h") == quoted_rules("src/validate/*.c")


def spoil(data, tag, offset):
    at = data.index(tag + len(parts(data)[tag.decode()]).to_bytes(4, "little")) + offset
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("tag", "offset", "rule", "first_level"),
    [
        (b"PSV0", 0, "Container.PartMissing", "container"),  # its name
        (b"DXIL", 32, "Bitcode.Valid", "bitcode"),  # the bitcode's magic number
        (b"SFI0", 8, "Container.PartMatches", "full"),
        (b"HASH", 12, "Container.Hash", "full"),
    ],
)
def test_each_level_includes_the_ones_before(tag, offset, rule, first_level, dxilc, samples):
    good = dxilc("compile", "compute.wgsl", "-o", "-").stdout
    (samples / "bad.dxil").write_bytes(spoil(good, tag, offset))
    levels = ["container", "bitcode", "full"]
    for level in levels:
        is_found = levels.index(level) >= levels.index(first_level)
        printed = dxilc("validate", "bad.dxil", "--level", level, status=int(is_found)).stderr
        assert (f"[{rule}]" in printed) == is_found
