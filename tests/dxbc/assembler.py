"""Assembles FXC's listing syntax, so that tests reach the opcodes and forms that FXC never writes.

A missing mask or swizzle is xyzw, and `tokens` gives raw words. Signatures follow from the declarations.
"""

import re
import struct
from dataclasses import dataclass, field
from pathlib import Path

from .container import WORD, container
from .signatures import PRECISIONS, SYSTEM_VALUES, mask_of, signatures

TABLE = Path(__file__).parents[2] / "src/dxbc/opcode_table.h"
OPCODES = {name: (int(n), letters) for n, name, letters in re.findall(r'(\d+), "(\w+)", +"(\w*)"', TABLE.read_text())}
STAGES = {"ps": "pixel", "vs": "vertex", "gs": "geometry", "hs": "hull", "ds": "domain", "cs": "compute"}
FILES = """r v o x l d s t cb icb label vPrim oDepth null rasterizer oMask m fb ft fp fi fo vOutputControlPointID
    vForkInstanceID vJoinInstanceID vicp vocp vpc vDomain this u g vThreadID vThreadGroupID vThreadIDInGroup vCoverage
    vThreadIDInGroupFlattened vGSInstanceID oDepthGE oDepthLE vCycleCounter oStencilRef vInnerCoverage""".split()
SCALARS = """vPrim oDepth oDepthGE oDepthLE oMask oStencilRef vOutputControlPointID vForkInstanceID vJoinInstanceID
    vCoverage vThreadIDInGroupFlattened vGSInstanceID vInnerCoverage""".split()
DIMENSIONS = """- buffer texture1d texture2d texture2dms texture3d texturecube texture1darray texture2darray
    texture2dmsarray texturecubearray""".split()
RETURN_TYPES = ["-", "unorm", "snorm", "sint", "uint", "float"]
SYNC = {"t": 1, "g": 2, "ugroup": 4, "uglobal": 8}
# A suffix's bits, in the opcode's controls.
SUFFIXES = {"sat": 4, "nz": 128, "z": 0, "rcpFloat": 1, "glc": 32, "rov": 64, "opc": 4096, "aoffimmi": 0}
GLOBAL_FLAGS = """refactoringAllowed enableDoublePrecisionFloatOps forceEarlyDepthStencil enableRawAndStructuredBuffers
    skipOptimization enableMinimumPrecision enable11_1DoubleExtensions enable11_1ShaderExtensions""".split()
KEYWORDS = {name: 1 << bit for bit, name in enumerate(GLOBAL_FLAGS)} | {
    "immediateIndexed": 0, "dynamicIndexed": 1, "mode_default": 0, "mode_comparison": 1,
    "point": 1, "line": 2, "triangle": 3, "pointlist": 1, "linestrip": 3, "trianglestrip": 5,
    "domain_isoline": 1, "domain_tri": 2, "domain_quad": 3, "partitioning_integer": 1, "output_point": 1,
    "output_line": 2, "partitioning_fractional_odd": 3, "triangleadj": 7, "output_triangle_cw": 3,
}  # fmt: skip
INTERPOLATION = {
    "constant": 1,
    "linear": 2,
    "linear centroid": 3,
    "linear noperspective": 4,
    "linear noperspective centroid": 5,
    "linear sample": 6,
}


def number(text: str) -> int:
    is_float = not text.startswith("0x") and re.search(r"[.e]|inf|nan", text)
    return int.from_bytes(struct.pack("<f", float(text)), "little") if is_float else int(text, 0) & WORD


def split_outside_brackets(text: str) -> list[str]:
    return [part.strip() for part in re.findall(r"(?:\([^)]*\)|[^,])+", text)]


def bracketed(text: str) -> list[str]:
    """The outermost [...] groups."""
    return re.findall(r"\[((?:[^\[\]]|\[[^\]]*\])*)\]", text)


def literal(kind: str, text: str) -> list[int]:
    values = [value.strip() for value in text.split(",")]
    if kind == "l":
        return [(4 << 12) | (1 if len(values) == 1 else 2), *map(number, values)]
    return [(5 << 12) | 2, *struct.unpack("<4I", struct.pack("<2d", *(float(value.rstrip("l")) for value in values)))]


def selection(name: str, components: str | None, as_mask: bool) -> int:
    if name in SCALARS or (name in ("s", "label", "null", "m", "fp") and not components):
        return 1 if name in SCALARS else 0
    if as_mask:
        return 2 | mask_of(components) << 4
    if components and len(components) == 1:
        return 2 | 2 << 2 | "xyzw".index(components) << 4
    return 2 | 1 << 2 | sum("xyzw".index(c) << 4 + 2 * lane for lane, c in enumerate(components or "xyzw"))


def register(text: str, as_mask: bool) -> list[int]:
    match = re.fullmatch(r"([A-Za-z]+)(\d*)(\[.*\])?(?:\.([xyzw]+))?", text)
    if not match:
        raise ValueError(f"bad operand: {text}")
    name = match[1] if match[1] in FILES else match[1].lower()
    groups = [bound for group in bracketed(match[3] or "") for bound in group.replace("*", "-1").split(":")]
    indices = [match[2], *groups] if match[2] else groups
    tokens = [selection(name, match[4], as_mask) | FILES.index(name) << 12 | len(indices) << 20]
    for position, index in enumerate(indices):
        relative, _, offset = index.rpartition(" + ")
        tokens[0] |= (3 if relative else 0) << 22 + 3 * position
        tokens += [number(offset), *(operand(relative, False) if relative else [])]
    return tokens


def operand(text: str, as_mask: bool) -> list[int]:
    text, _, note = text.partition(" {")
    modifiers = text.startswith("-") | ("|" in text) << 1 | ("nonuniform" in note) << 11
    modifiers |= PRECISIONS.get(note[:6], 0) << 8
    text = text.strip("-|")
    tokens = literal(text[0], text[2:-1]) if text[:2] in ("l(", "d(") else register(text, as_mask)
    return [tokens[0] | 1 << 31, 1 | modifiers << 6, *tokens[1:]] if modifiers else tokens


@dataclass
class Instruction:
    name: str
    controls: int = 0
    extensions: list[int] = field(default_factory=list)
    body: list[int] = field(default_factory=list)

    def tokens(self) -> list[int]:
        rest = self.extensions + self.body
        return [OPCODES[self.name][0] | self.controls << 11 | 1 + len(rest) << 24 | bool(self.extensions) << 31, *rest]


def suffix_controls(name: str, suffix: str) -> int:
    if name == "sync":
        return SYNC[suffix]
    if suffix == "uint":
        return 2 if name == "resinfo" else 1
    return DIMENSIONS.index(suffix) if suffix in DIMENSIONS else SUFFIXES[suffix]


def opcode(word: str) -> Instruction:
    word, _, arguments = word.partition("(")
    name = max((name for name in OPCODES if f"{word}_".startswith(f"{name}_")), key=len)
    suffixes = word[len(name) :].split("_")[1:]
    result = Instruction(name, sum(suffix_controls(name, suffix) for suffix in suffixes))
    if "aoffimmi" in suffixes:
        offsets = arguments.rstrip(")").split(",")
        result.extensions = [1 | sum((int(offset) & 15) << 9 + 4 * axis for axis, offset in enumerate(offsets))]
    elif arguments:
        result.controls |= int(arguments.rstrip(")")) << 5  # a sample count
    return result


def declaration(result: Instruction, text: str) -> None:
    if mode := re.match(r"(?:(?:constant|linear|centroid|noperspective|sample) )+", text):
        result.controls, text = INTERPOLATION[mode[0].strip()], text[mode.end() :]
    return_types = re.match(r"\((\w+)[^)]*\) ", text)
    if return_types:
        text = text[return_types.end() :]
    if OPCODES[result.name][1]:
        first, text = re.findall(r"(\S+?(?: \{\w+\})?)(?:,| |$)(.*)", text)[0]
        first, size = re.findall(r"(.*?)(?:(?<=\])\[(\d+)\])?$", first)[0] if ":" in first else (first, "")
        result.body = operand(first, as_mask=not first.lower().startswith("cb")) + ([int(size)] if size else [])
    if return_types:
        result.body.append(RETURN_TYPES.index(return_types[1]) * 0x1111)
    for word in re.findall(r"[\w.]+", re.sub(r"space=|\b(?:x|fb|ft|fp)(?=\d)|l\(", "", text)):
        if word in KEYWORDS or "control_point" in result.name:
            result.controls |= KEYWORDS[word] if word in KEYWORDS else int(word)
        else:
            result.body.append(SYSTEM_VALUES[word][0] if word in SYSTEM_VALUES else number(word))


def instruction(line: str) -> list[int]:
    word, _, text = line.partition(" ")
    if word == "tokens":
        return [number(token) for token in text.split()]
    if word == "dcl_immediateConstantBuffer":
        words = [number(value) for value in re.findall(r"[^\s{},]+", text)]
        return [OPCODES["customdata"][0] | 3 << 11, 2 + len(words), *words]
    result = opcode(word)
    if precise := re.match(r"\[precise(?:\((\w+)\))?\] ", text):
        result.controls, text = result.controls | mask_of(precise[1]) << 8, text[precise.end() :]
    if word.startswith("dcl_"):
        declaration(result, text)
    else:
        for letter, part in zip(OPCODES[result.name][1], split_outside_brackets(text), strict=True):
            result.body += operand(part, as_mask=letter.isupper())
    return result.tokens()


@dataclass
class Shader:
    stage: str
    data: bytes
    offsets: list[int]  # of each line in `data`
    opcodes: set[int]


def assemble(lines: list[str], **parts: bytes) -> Shader:
    """The first line is the profile, such as ps_5_0."""
    kind, major, minor = lines[0].split("_")
    code = [instruction(line.partition(" //")[0].strip()) for line in lines[1:]]
    tokens = [list(STAGES).index(kind) << 16 | int(major) << 4 | int(minor), 2 + sum(map(len, code))]
    positions = [0]
    for encoded in code:
        positions.append(len(tokens))
        tokens += encoded
    data = container(signatures(lines, STAGES[kind]) | parts | {"SHEX": struct.pack(f"<{len(tokens)}I", *tokens)})
    offsets = [len(data) - 4 * (len(tokens) - position) for position in positions]
    return Shader(STAGES[kind], data, offsets, {encoded[0] & 0x7FF for encoded in code})
