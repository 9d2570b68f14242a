"""Reads the cases in cases/*.asm.

A case starts at `// case NAME`, and holds one shader for each profile line. fixture adds what it leaves out. Lines
of these forms say what must hold, beside the rule that it converts and computes what the original does:

    // dxil PATTERN        the DXIL listing matches; `// no dxil PATTERN`, that it does not
    // expect N WORD...    the first thread's record number N
    // original: REASON    the reference stack cannot run the original, or runs it wrongly
    // stand-in A = B; C   it lacks the instruction A, so the original has these in its place
    // converted: REASON   it cannot run the DXIL
    // job JSON            fields that replace or, for lists, extend the standard job's

An instruction that ends in `// error STATUS TEXT` must be refused with that status and text, at its own offset.
"""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from . import fixture
from .assembler import Shader, assemble, number


@dataclass
class Case:
    name: str
    sources: list[list[str]]
    remarks: list[str] = field(default_factory=list)

    def said(self, prefix: str) -> list[str]:
        return [remark.removeprefix(prefix).strip() for remark in self.remarks if remark.startswith(prefix)]

    def listings(self, with_neighbours: bool = False) -> list[list[str]]:
        others = fixture.neighbours([source[0] for source in self.sources]) if with_neighbours else []
        return [fixture.complete(source) for source in self.sources + [text.splitlines() for text in others]]

    def shaders(self, with_neighbours: bool = False) -> list[Shader]:
        return [assemble(listing) for listing in self.listings(with_neighbours)]

    def with_stand_ins(self) -> "Case":
        stand_ins = dict(text.split(" = ") for text in self.said("stand-in"))
        sources = [[new for line in source for new in stand_ins.get(line, line).split("; ")] for source in self.sources]
        return Case(self.name, sources, self.remarks)

    def is_malformed(self) -> bool:
        return any("// error" in line for line in self.sources[0])

    def expected_records(self) -> dict[int, list[int]]:
        rows = [[number(word) for word in text.split()] for text in self.said("expect")]
        return {row[0]: row[1:] for row in rows}

    def job(self) -> fixture.Json:
        lines = [line for listing in self.listings() for line in listing]
        job = fixture.job(lines, {shader.stage for shader in self.shaders()})
        for text in self.said("job"):
            for key, value in json.loads(text).items():
                is_merged = isinstance(value, dict)
                job[key] = job[key] | value if is_merged else job.get(key, []) + value if key != "dispatch" else value
        return job


def parse_case(name: str, lines: list[str]) -> Case:
    case = Case(name, [])
    for line in filter(None, map(str.strip, lines)):
        if line.startswith("//"):
            case.remarks.append(line.removeprefix("//").strip())
        elif re.match(r"[pvghdc]s_\d_\d", line):
            case.sources.append([line])
        else:
            case.sources[-1].append(line)
    return case


def written_cases() -> list[Case]:
    cases = []
    for path in sorted(Path(__file__).with_name("cases").glob("*.asm")):
        for text in re.split(r"^// case ", path.read_text(), flags=re.MULTILINE)[1:]:
            name, *lines = text.splitlines()
            cases.append(parse_case(f"{path.stem}/{name}", lines))
    return cases
