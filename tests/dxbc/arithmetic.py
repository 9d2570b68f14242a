"""A case for each instruction that computes on registers alone, over edge values and in every operand form."""

import random

from .assembler import OPCODES
from .casebook import Case, parse_case
from .fixture import EDGE_DOUBLES, EDGE_FLOATS, EDGE_INTEGERS, PLAIN_FLOATS

NAMES = """add and div dp2 dp3 dp4 eq exp frc ftoi ftou ge iadd ieq ige ilt imad imax imin imul ine ineg ishl ishr itof
    log lt mad min max mov movc mul ne not or round_ne round_ni round_pi round_z rsq sqrt sincos udiv ult uge
    umax umin ushr utof xor rcp f32tof16 f16tof32 countbits firstbit_hi firstbit_lo firstbit_shi ubfe ibfe bfi
    bfrev swapc dadd dmax dmin dmul deq dge dlt dne dmov dmovc dtof ftod ddiv dfma drcp dtoi dtou itod utod""".split()
NEGATE_INTEGERS = {"iadd", "ieq", "ige", "ilt", "imad", "imax", "imin", "imul", "ine", "itof"}
# Direct3D bounds these only on ordinary numbers; f32tof16 rounds differently on the reference stack.
ORDINARY_ONLY = {"sincos", "f32tof16"}
FOLDED_FORMS = 12


def _column(name: str, letter: str, strict: bool) -> str:
    if letter == "f":
        return "edge" if strict and name not in ORDINARY_ONLY else "float"
    return "double" if letter == "d" else "int"


def _literal(column: str, chance: random.Random) -> str:
    if column == "double":
        return f"d({chance.choice(EDGE_DOUBLES)}, {chance.choice(EDGE_DOUBLES)})"
    values = {"int": EDGE_INTEGERS, "edge": EDGE_FLOATS, "float": PLAIN_FLOATS}[column]
    return f"l({', '.join(chance.choices(values, k=4))})"


def _form(name: str, sources: list[str], suffix: str = "", mask: str = "") -> list[str]:
    """One use of the instruction, with its results recorded."""
    letters = OPCODES[name][1]
    results = [letter for letter in letters if letter.isupper()]
    if "d" in letters and results != ["D"]:
        mask = mask[:2] or "xy"
    targets = [f"r{8 + i}" for i in range(len(results))]
    recorder = {"F": "outf", "D": "outd"}.get(results[0], "out")
    operands = [f"{target}.{mask or 'xyzw'}" for target in targets] + sources
    if name == "imul":  # vkd3d lacks the high half
        operands[0] = "null"
    return [
        *(f"mov {target}, l(0, 0, 0, 0)" for target in targets),
        f"{name}{suffix} {', '.join(operands)}",
        *(f"{recorder} {target}" for target in targets),
    ]


def _case(name: str, strict: bool) -> Case:
    letters, chance = OPCODES[name][1], random.Random(name)
    kinds = [letter for letter in letters if letter.islower()]
    columns = [_column(name, letter, strict) for letter in kinds]
    registers = [f"r{i}" for i in range(len(kinds))]
    literals = ["float"] * 3 if name == "mad" else columns  # lavapipe folds 0 * x, however precise
    lines = ["cs_5_0"] + ([] if strict else ["dcl_globalFlags refactoringAllowed"])
    lines += [f"in r{i}, {column}{i}" for i, column in enumerate(columns)]
    lines += _form(name, registers)
    swizzled = [f"{r}.{'zwxy' if kind == 'd' else 'wxzy'}" for r, kind in zip(registers, kinds, strict=True)]
    lines += _form(name, swizzled, mask="zw" if "D" in letters else "yw")
    if set(kinds) <= set("fd"):
        lines += _form(name, [f"-{registers[0]}", *(f"|{r}|" for r in registers[1:])])
        lines += _form(name, [f"-|{registers[0]}|", *registers[1:]], "_sat" if letters[0] in "FD" else "")
    if name in NEGATE_INTEGERS:
        lines += _form(name, [f"-{r}" for r in registers])
    for form in range(FOLDED_FORMS):
        kept = form % (2 * len(kinds))  # the one source that stays a register, in half of the forms
        lines += _form(name, [r if i == kept else _literal(literals[i], chance) for i, r in enumerate(registers)])
    lines += _form(name, [registers[0]] * len(kinds)) if len(set(columns)) == 1 else []
    return parse_case(f"arithmetic/{name}{'' if strict else ', refactoring allowed'}", [*lines, "ret"])


def arithmetic_cases() -> list[Case]:
    return [_case(name, True) for name in NAMES] + [_case(name, False) for name in NAMES if "f" in OPCODES[name][1]]
