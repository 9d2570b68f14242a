"""Runs a program both ways, and shrinks one on which they differ."""

import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from reference.jobs import Json, encode
from reference.msdx import Msdx
from reference.runners import D3D12, WebGPU

from .programs import Program


@dataclass(frozen=True)
class Fault:
    kind: str
    detail: str = ""


@dataclass
class Comparison:
    dxilc: Path
    folder: Path  # for the files of one program at a time
    msdx: Msdx
    d3d12: D3D12
    dawn: WebGPU

    def find_fault(self, program: Program) -> Fault | None:
        source, shader = self.folder / "program.wgsl", self.folder / "program.dxil"
        source.write_text(program.wgsl)
        compiled = subprocess.run([self.dxilc, "compile", source, "-o", shader], capture_output=True, text=True)
        if compiled.returncode:
            return Fault(f"dxilc exits with {compiled.returncode}", compiled.stderr)
        if not (verdict := self.msdx.validate(shader)).ok:
            return Fault("the validator refuses it", verdict.message)
        job = job_of(program) | {"shaders": {"compute": str(shader)}}
        if "error" in (theirs := self.dawn.run(job)):
            return Fault("Dawn does not run it", theirs["error"])
        if "error" in (ours := self.d3d12.run(job)):
            return Fault("Direct3D 12 does not run it", ours["error"])
        return None if ours["buffers"] == theirs["buffers"] else Fault("the results differ")

    def reduce(self, program: Program, fault: Fault) -> Program:
        def keeps_fault(lines: list[str]) -> bool:
            found = self.find_fault(replace(program, wgsl="".join(lines)))
            return found is not None and found.kind == fault.kind

        return replace(program, wgsl="".join(_shrink(program.wgsl.splitlines(keepends=True), keeps_fault)))


def job_of(program: Program) -> Json:
    buffers = [
        {"group": 0, "binding": binding, "type": access, "data": encode(data)}
        for binding, (access, data) in enumerate(program.buffers)
    ]
    return {"wgsl": program.wgsl, "entry": {"compute": "main"}, "dispatch": [1, 1, 1], "buffers": buffers}


def _without_statement(lines: list[str], start: int) -> Iterator[list[str]]:
    """The program without the statement that starts there, and then with only its body in its place."""
    depth = 0
    for end in range(start, len(lines)):
        depth += lines[end].count("{") - lines[end].count("}")
        if depth < 0:
            return
        if depth == 0:
            yield lines[:start] + lines[end + 1 :]
            if end > start + 1:
                yield lines[:start] + lines[start + 1 : end] + lines[end + 1 :]
            return


def _shrink(lines: list[str], keeps_fault: Callable[[list[str]], bool]) -> list[str]:
    line_count = 0
    while line_count != len(lines):
        line_count = len(lines)
        for start in reversed(range(line_count)):
            lines = next(filter(keeps_fault, _without_statement(lines, start)), lines)
    return lines
