"""Random programs, which test type inference and control flow: registers change their type, and bits move every way.

At any time two registers hold small whole floats, on which arithmetic is exact; two hold bools; and two hold any bits.
"""

import random

from .casebook import Case, parse_case

INTEGER_OPERATIONS = "iadd and or xor ishl ushr ishr imin umax".split()
LITERALS = {
    "float": ["0.0", "1.0", "-2.0", "5.0"],
    "bool": ["0", "-1"],
    "bits": ["0", "1", "-1", "7", "0x7fc00001", "2.0"],
}
ARRAYS = {"float": "x0", "bool": "x1", "bits": "x2"}
ARRAY_LENGTH, MAX_DEPTH = 4, 3


class Program:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.registers: dict[str, list[str]] = {}
        self.lines = ["cs_5_0", *(["dcl_globalFlags refactoringAllowed"] * (seed % 2))]
        self.lines += [f"dcl_indexableTemp {array}[{ARRAY_LENGTH}], 4" for array in ARRAYS.values()]

    def element(self, kind: str) -> str:
        if self.chance.random() < 0.5:
            return f"{ARRAYS[kind]}[{self.chance.randrange(ARRAY_LENGTH)}]"
        return f"{ARRAYS[kind]}[r6.{self.chance.choice('xyzw')} + 0]"

    def place(self, kind: str) -> str:
        return self.element(kind) if self.chance.random() < 0.12 else self.chance.choice(self.registers[kind])

    def target(self, kind: str) -> str:
        mask = sorted(self.chance.sample("xyzw", self.chance.randint(1, 4)), key="xyzw".index)
        return f"{self.place(kind)}.{''.join(mask)}"

    def source(self, kind: str) -> str:
        kind = self.chance.choice(list(ARRAYS)) if kind == "bits" else kind
        if self.chance.random() < 0.15:
            return f"l({', '.join(self.chance.choices(LITERALS[kind], k=4))})"
        return f"{self.place(kind)}.{''.join(self.chance.choices('xyzw', k=4))}"

    def scalar(self, kind: str) -> str:
        return f"{self.chance.choice(self.registers[kind])}.{self.chance.choice('xyzw')}"

    def test(self, name: str) -> str:
        return f"{name}_{self.chance.choice(['z', 'nz'])} {self.scalar(self.chance.choice(['bool', 'bool', 'bits']))}"

    def operation(self) -> str:
        pick, kind = self.chance.choice, self.chance.choice(list(ARRAYS))
        name, result, sources = pick(
            [
                ("mov", kind, [kind]),
                ("movc", kind, [pick(["bool", "bits"]), kind, kind]),
                ("and", kind, pick([["bool", kind], [kind, "bool"]])),
                (pick(["add", "min", "max"]), "float", ["float", "float"]),
                (pick(["lt", "ge", "eq", "ne"]), "bool", ["float", "float"]),
                (pick(["ieq", "ine", "ult", "ige"]), "bool", ["bits", "bits"]),
                (pick(["and", "or", "xor"]), "bool", ["bool", "bool"]),
                pick([("not", "bool", ["bool"]), ("countbits", "bits", ["bool"]), ("ftoi", "bits", ["float"])]),
                (pick(INTEGER_OPERATIONS), "bits", ["bits", "bits"]),
            ]
        )
        return f"{name} {', '.join([self.target(result), *map(self.source, sources)])}"

    def loop(self, depth: int) -> list[str]:
        counter, rounds = f"r7.{'xyzw'[depth]}", self.chance.choice(["l(2)", "l(3)", "r6.x"])
        head = [f"uge r7.w, {counter}, {rounds}", "breakc_nz r7.w", f"iadd {counter}, {counter}, l(1)"]
        return [f"mov {counter}, l(0)", "loop", *head, *self.block(depth + 1, ["breakc", "continuec"]), "endloop"]

    def switch(self, depth: int, jumps: list[str]) -> list[str]:
        jumps = jumps[-1:]  # vkd3d takes a breakc to the loop around a switch
        lines = [f"and r7.w, {self.scalar('bits')}, l(3)", "switch r7.w"]
        for labels in (["case l(0)"], ["case l(1)", "case l(3)"], ["default"])[: self.chance.randint(1, 3)]:
            lines += [*labels, *self.block(depth + 1, jumps), "break"]
        return [*lines, "endswitch"]

    def statement(self, depth: int, jumps: list[str]) -> list[str]:
        roll = self.chance.random()
        if roll < 0.1 and jumps:
            return [self.test(self.chance.choice(jumps))]
        if roll < 0.7 or depth == MAX_DEPTH:
            return [self.operation()]
        if roll < 0.86:
            otherwise = ["else", *self.block(depth + 1, jumps)] if self.chance.random() < 0.5 else []
            return [self.test("if"), *self.block(depth + 1, jumps), *otherwise, "endif"]
        return self.loop(depth) if roll < 0.95 else self.switch(depth, jumps)

    def block(self, depth: int, jumps: list[str]) -> list[str]:
        count = self.chance.randint(1, 4) if depth else 12
        return [line for _ in range(count) for line in self.statement(depth, jumps)]

    def add_round(self) -> None:
        names = self.chance.sample([f"r{n}" for n in range(6)], 6)
        self.registers = {"float": names[:2], "bool": names[2:4], "bits": names[4:]}
        self.lines.append("in r6, small0")
        for i in range(2):
            self.lines += [f"in {names[4 + i]}, int{i}", f"in r7, small{1 + i}", f"utof {names[i]}, r7"]
            self.lines.append(f"ult {names[2 + i]}, r7, r6")
        for kind, array in ARRAYS.items():
            self.lines += [f"mov {array}[{i}], {self.registers[kind][i % 2]}" for i in range(ARRAY_LENGTH)]
        self.lines += self.block(0, [])
        self.lines += [f"out {name}" for name in names] + [f"out {self.element(kind)}" for kind in ARRAYS]


def random_case(seed: int) -> Case:
    program = Program(seed)
    for _ in range(2):
        program.add_round()
    return parse_case(f"random/{seed}", [*program.lines, "ret"])
