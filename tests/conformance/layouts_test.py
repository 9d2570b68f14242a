"""Random nested types, copied in parts among every address space, must end with the bytes that Dawn gives.

The types mix 16- and 32-bit numbers, matrices, arrays and explicit layouts, and half the indices are run-time values.
"""

import os
import random
import struct
from dataclasses import dataclass

import pytest

from harness.running import run_job
from reference.jobs import encode

SEEDS = int(os.environ.get("DXILC_LAYOUT_SEEDS", "12"))
MAX_TYPE_BYTES = 768
BUFFER_BYTES = 4 * MAX_TYPE_BYTES
MAX_COUNT = 9
WRITABLE = ["local", "private_copy", "group", "out[3]"]


@dataclass
class Type:
    name: str
    size: int
    align: int
    parts: tuple = ()
    is_struct: bool = False


def round_up(n, alignment):
    return -(-n // alignment) * alignment


def vector(scalar, count):
    return Type(
        f"vec{count}<{scalar.name}>", count * scalar.size, (2 if count == 2 else 4) * scalar.size, (scalar,) * count
    )


def repeated(name, element, count):
    return Type(name, count * round_up(element.size, element.align), element.align, (element,) * count)


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.scalars = [Type("f32", 4, 4), Type("u32", 4, 4), Type("i32", 4, 4)] + [Type("f16", 2, 2)] * (seed % 3)
        self.declarations = []
        self.type = self.new_struct(3)
        while self.type.size > MAX_TYPE_BYTES:
            self.type = self.new_struct(3)
        self.readable = [*WRITABLE, "source", "constants", f"{self.type.name}()"]

    def new_type(self, depth):
        kind = self.random.randrange(6 if depth else 3)
        scalar = self.random.choice(self.scalars)
        columns, rows = self.random.choices([2, 3, 4], k=2)
        if kind == 0:
            return scalar
        if kind == 1 or (kind == 2 and not scalar.name.startswith("f")):
            return vector(scalar, rows)
        if kind == 2:
            return repeated(f"mat{columns}x{rows}<{scalar.name}>", vector(scalar, rows), columns)
        if kind == 3:
            return self.new_struct(depth - 1)
        element, count = self.new_type(depth - 1), self.random.choice([1, 2, 3, 5, MAX_COUNT])
        return repeated(f"array<{element.name}, {count}>", element, count)

    def new_struct(self, depth):
        members = [self.new_type(depth) for _ in range(self.random.randint(1, 4))]
        lines, end, struct_align = [], 0, 1
        for i, member in enumerate(members):
            align = member.align * self.random.choice([1, 1, 1, 1, 2])
            size = member.size + self.random.choice([0, 0, 0, 0, 4])
            lines.append(f"@align({align}) @size({size}) m{i}: {member.name}")
            end, struct_align = round_up(end, align) + size, max(struct_align, align)
        name = f"S{len(self.declarations)}"
        self.declarations.append(f"struct {name} {{ {', '.join(lines)} }}")
        return Type(name, round_up(end, struct_align), struct_align, tuple(members), is_struct=True)

    def index(self, count):
        index = self.random.randrange(count)
        return self.random.choice([f"[{index}]", f"[numbers[{index}]]"])

    def twin_paths(self):
        """Two paths to parts of one type, and that type."""
        paths, part = ["", ""], self.type
        while part.parts and self.random.random() < 0.8:
            member = self.random.randrange(len(part.parts))
            paths = [path + (f".m{member}" if part.is_struct else self.index(len(part.parts))) for path in paths]
            part = part.parts[member]
        return *paths, part

    def statement(self, number):
        target_path, path, part = self.twin_paths()
        root = self.random.choice(self.readable)
        target, value = self.random.choice(WRITABLE) + target_path, root + path
        kind = self.random.randrange(6)
        if kind == 0:
            self.readable.append(f"value{number}")
            return f"let value{number} = {root};"
        if kind == 1:
            self.declarations.append(
                f"fn pick{number}(whole: {self.type.name}) -> {part.name} {{"
                f" if numbers[1] == {number % 2} {{ return whole{target_path}; }} return whole{path}; }}"
            )
            value = f"pick{number}({root})"
        elif kind == 2 and part.parts:
            steps = [f".m{i}" if part.is_struct else self.index(len(part.parts)) for i in range(len(part.parts))]
            value = f"{part.name}({', '.join(self.random.choice(self.readable) + path + step for step in steps)})"
        elif kind == 3:
            return f"for (var i = 0u; i < numbers[{number % 3}]; i++) {{ {target} = {value}; }}"
        return f"{target} = {value};"

    def text(self):
        body = "\n    ".join(self.statement(number) for number in range(14))
        name = self.type.name
        return "\n".join(
            [
                "enable f16;",
                *self.declarations,
                f"""
@group(0) @binding(0) var<storage> numbers: array<u32, {MAX_COUNT}>;
@group(0) @binding(1) var<storage> source: {name};
@group(0) @binding(2) var<uniform> constants: {name};
@group(0) @binding(3) var<storage, read_write> out: array<{name}, 4>;
var<private> private_copy: {name};
var<workgroup> group: {name};
@compute @workgroup_size(1) fn main() {{
    var local = constants;
    {body}
    out[0] = local;
    out[1] = private_copy;
    out[2] = group;
}}""",
            ]
        )

    def buffer(self, binding, kind):
        """Its bytes are normal numbers as halves and as floats, so every copy is exact."""
        halves = [self.random.randrange(0x3000, 0x5000) for _ in range(BUFFER_BYTES // 2)]
        return {"group": 0, "binding": binding, "type": kind, "data": encode(struct.pack(f"<{len(halves)}H", *halves))}

    def job(self):
        numbers = encode(struct.pack(f"<{MAX_COUNT}I", *range(MAX_COUNT)))
        buffers = [{"group": 0, "binding": 0, "type": "read", "data": numbers}]
        buffers += [self.buffer(1, "read"), self.buffer(2, "uniform"), self.buffer(3, "read_write")]
        return {"dispatch": [1, 1, 1], "buffers": buffers}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_copies_agree_with_dawn(seed, dxilc, tmp_path, msdx, d3d12, dawn):
    program = Program(seed)
    text, job = program.text(), program.job()
    source, container = tmp_path / "copies.wgsl", tmp_path / "copies.dxil"
    source.write_text(text)
    dxilc("compile", source, "-o", container)
    assert msdx.validate(container).ok
    ours = run_job(d3d12, job | {"shaders": {"compute": str(container)}})
    theirs = run_job(dawn, job | {"wgsl": text, "entry": {"compute": "main"}})
    agree = ours["buffers"][3] == theirs["buffers"][3]
    assert agree, text
