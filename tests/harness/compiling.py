"""Compiles a one-file shader test, and checks its messages and its disassembly."""

import json
import re

from reference.msdx import parts

from .sources import NEED_MICROSOFTS_TOOLS, make_input

# By DXIL's shader kind.
STAGE_NAMES = dict(enumerate(["pixel", "vertex", "geometry", "hull", "domain", "compute", "library"]))
STAGE_NAMES |= {13: "mesh", 14: "amplification"}


def stage_of(container):
    return STAGE_NAMES[parts(container.read_bytes())["DXIL"][2]]


def _commands(test, folder, msdx):
    if not test.stages:
        return [[make_input(test, None, folder, msdx)]]
    inputs = {stage.name: make_input(test, stage, folder, msdx) for stage in test.stages}
    if "--pipeline" in test.options and test.path.suffix not in (".wgsl", ".spvasm"):
        return [[*inputs.values(), *(flag for stage in test.stages for flag in stage.flags)]]
    names_entry = test.path.suffix not in NEED_MICROSOFTS_TOOLS
    return [
        [inputs[stage.name]]
        + (["-E", stage.entry] if stage.entry and names_entry else ["--stage", stage.name])
        + [flag.format_map(inputs) for flag in stage.flags]
        for stage in test.stages
    ]


def _matches(message, diagnostic):
    text = " ".join(diagnostic.get(key) or "" for key in ("message", "help", "rule"))
    place = (message.line or diagnostic.get("line"), message.column or diagnostic.get("column"))
    is_there = place == (diagnostic.get("line"), diagnostic.get("column"))
    return message.severity == diagnostic["severity"] and message.text in text and is_there


def _check_messages(test, status, printed):
    assert status == test.status, f"exit {status}, wanted {test.status}:\n{printed}"
    diagnostics = [json.loads(line) for line in printed.split("\n") if line.startswith("{")]
    for message in test.messages:
        assert any(_matches(message, diagnostic) for diagnostic in diagnostics), f"no {message} among:\n{printed}"
    for diagnostic in diagnostics:
        is_expected = any(_matches(message, diagnostic) for message in test.messages)
        assert is_expected or diagnostic["severity"] not in ("error", "warning"), f"unexpected: {diagnostic}"


def _check_listing(check, listing, start):
    """Returns where the next `check-then` starts."""
    matches = list(re.compile(check.pattern, re.MULTILINE).finditer(listing, start * (check.kind == "check-then")))
    wanted = 0 if check.kind == "check-not" else check.count
    holds = bool(matches) if wanted is None else len(matches) == wanted
    if not holds:
        raise AssertionError(f"'{check.kind} {check.pattern}' has {len(matches)} matches in:\n{listing}")
    return matches[0].end() if wanted is None else start


def _check_listings(test, containers, dxilc):
    listings = [(stage_of(path), dxilc("disasm", path).stdout.decode()) for path in containers]
    start = 0
    for check in test.checks:
        chosen = [text for stage, text in listings if check.stage in (None, stage)]
        assert chosen, f"there is no {check.stage} shader to check"
        start = _check_listing(check, "".join(chosen), start)


def compile_test(test, dxilc, msdx=None):
    """Makes every check that needs no reference tool, and returns the containers of each variant."""
    commands, containers = _commands(test, dxilc.folder, msdx), []
    for number, variant in enumerate(test.variants):
        folder = dxilc.folder / f"variant-{number}"
        flags = [*test.options, *variant, "--out-dir", folder, "--messages", "json"]
        runs = [dxilc("compile", *command, *flags, status=None) for command in commands]
        status = next((run.returncode for run in runs if run.returncode), 0)
        _check_messages(test, status, "".join(run.stderr for run in runs))
        if status == 0:
            containers.append(sorted(folder.iterdir()))
            dxilc("validate", *containers[-1])
    if test.checks:
        _check_listings(test, containers[0], dxilc)
    return containers
