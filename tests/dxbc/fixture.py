"""What a case need not spell out: standard resources with their data, neighbouring stages, and a job that runs it all.

A standard resource is declared wherever a shader names it. A compute shader has 64 threads and a pixel shader 64
pixels, numbered in r31.x, and both have three more instructions:

    in R, COLUMN    loads this thread's four words of one of COLUMNS
    out SOURCE      records four words, which must match exactly
    outf SOURCE     records four floats, which must be close; `outd` records two doubles
"""

import math
import random
import re
import struct
from base64 import b64encode
from typing import Any

from .assembler import number

Json = dict[str, Any]

THREADS = 64
RECORD_SIZE = 16 * THREADS
RECORDERS = ("out", "outf", "outd")

_random = random.Random(1)


def floats(values: list[float], code: str = "f") -> bytes:
    return struct.pack(f"<{len(values)}{code}", *values)


def words(values: list[int]) -> bytes:
    return struct.pack(f"<{len(values)}I", *values)


def fractions(count: int) -> bytes:
    return floats([_random.randrange(256) / 256 for _ in range(count)])


def _combinations(name: str, values: list[bytes]) -> dict[str, bytes]:
    """Four columns, of which the first two hold every pair of values that there is room for."""
    count, size = RECORD_SIZE // len(values[0]), len(values)
    picks = [range(count), [i // size for i in range(count)], *(_random.choices(range(size), k=count) for _ in "23")]
    return {f"{name}{n}": b"".join(values[i % size] for i in pick) for n, pick in enumerate(picks)}


EDGE_INTEGERS = "0 1 2 7 8 24 31 32 33 -1 -7 0x7fffffff 0x80000000 0x12345678 0xfedcba98 0x3c00c500".split()
EDGE_FLOATS = "0.0 -0.0 1.0 -1.0 0.5 -2.5 3.5 0.3 7.25 -100.75 2147483648.0 -3e9 5e9 inf -inf nan".split()
PLAIN_FLOATS = "0.125 0.5 1.0 -1.0 1.5 -2.5 3.5 0.25 7.25 -10.75 2.0 -0.375 3.0 0.75 -4.0 6.0".split()
EDGE_DOUBLES = [0.0, 1.0, -2.5, 0.1, 1e10, -3e9, 2147483647.5, math.inf, math.nan, 4294967295.0, -0.75]
COLUMNS = (
    _combinations("int", [words([number(text)]) for text in EDGE_INTEGERS])
    | _combinations("edge", [words([number(text)]) for text in EDGE_FLOATS])
    | _combinations("float", [words([number(text)]) for text in PLAIN_FLOATS])
    | _combinations("double", [floats([value], "d") for value in EDGE_DOUBLES])
    | {f"unit{n}": fractions(4 * THREADS) for n in range(3)}
    | {f"small{n}": words(_random.choices(range(4), k=4 * THREADS)) for n in range(3)}
)


def _buffer(kind: str, data: bytes, **more: Any) -> tuple[str, Json]:
    return "buffers", {"type": kind, "data": b64encode(data).decode(), **more}


def _texture(
    dimension: str, size: list[int], mips: int = 1, form: str = "rgba32float", **more: Any
) -> tuple[str, Json]:
    shrinking = len(size) if dimension == "3d" else 2
    texels = sum(math.prod(max(n >> mip * (axis < shrinking), 1) for axis, n in enumerate(size)) for mip in range(mips))
    data = b64encode(fractions(texels * (4 if "rgba" in form else 1))).decode()
    return "textures", {"dimension": dimension, "size": size, "mips": mips, "format": form, "data": data, **more}


_FLOAT4, _UINT4 = "(float,float,float,float)", "(uint,uint,uint,uint)"
_MULTISAMPLED = "textures", {"size": [4, 4], "format": "rgba8unorm", "samples": 4, "clear": [0.2, 0.4, 0.6, 0.8]}
# A register: its declaration, and its binding in a job.
RESOURCES = {
    "cb0": ("dcl_constantbuffer {}[16], dynamicIndexed", _buffer("uniform", fractions(64))),
    "s0": ("dcl_sampler {}, mode_default", ("samplers", {"filter": "linear", "mip_filter": "linear"})),
    "s1": ("dcl_sampler {}, mode_comparison", ("samplers", {"compare": "less"})),
    "t0": ("dcl_resource_raw {}", _buffer("read", b"".join(COLUMNS.values()))),
    "t1": ("dcl_resource_structured {}, 32", _buffer("read", fractions(32), stride=32)),
    "t2": (f"dcl_resource_buffer {_FLOAT4} {{}}", _buffer("read", fractions(16), format="rgba32float")),
    "t3": (f"dcl_resource_texture1d {_FLOAT4} {{}}", _texture("1d", [8, 1], 2)),
    "t4": (f"dcl_resource_texture1darray {_FLOAT4} {{}}", _texture("1d-array", [8, 1, 4], 2)),
    "t5": (f"dcl_resource_texture2d {_FLOAT4} {{}}", _texture("2d", [16, 8], 4)),
    "t6": (f"dcl_resource_texture2darray {_FLOAT4} {{}}", _texture("2d-array", [8, 8, 4], 2)),
    "t7": (f"dcl_resource_texture3d {_FLOAT4} {{}}", _texture("3d", [8, 8, 8], 2)),
    "t8": (f"dcl_resource_texturecube {_FLOAT4} {{}}", _texture("cube", [4, 4, 6], 2)),
    "t9": (f"dcl_resource_texturecubearray {_FLOAT4} {{}}", _texture("cube-array", [4, 4, 12], 2)),
    "t10": (f"dcl_resource_texture2dms(4) {_FLOAT4} {{}}", _MULTISAMPLED),
    "t11": (f"dcl_resource_texture2d {_UINT4} {{}}", _texture("2d", [8, 8], 1, "rgba32uint")),
    "t12": (f"dcl_resource_texture2d {_FLOAT4} {{}}", _texture("2d", [8, 8], 1, "depth32float")),
    "u1": ("dcl_uav_raw {}", _buffer("read_write", COLUMNS["int0"] + COLUMNS["int1"])),
    "u2": ("dcl_uav_structured {}, 16", _buffer("read_write", COLUMNS["int1"], stride=16, counter=100)),
    "u3": (f"dcl_uav_typed_buffer {_UINT4} {{}}", _buffer("read_write", COLUMNS["int2"], format="r32uint")),
    "u4": (f"dcl_uav_typed_texture2d {_FLOAT4} {{}}", _texture("2d", [64, 4], form="r32float", type="storage")),
    "u5": (f"dcl_uav_typed_texture3d {_UINT4} {{}}", _texture("3d", [64, 4, 4], form="r32uint", type="storage")),
    "u7": ("dcl_uav_raw {}", None),  # the records
}

VERTEX = """vs_5_0
dcl_input_sgv v0.x, vertex_id
dcl_output_siv o0, position
dcl_output o1
dcl_output o2
dcl_output o3.x // uint
ieq r0, v0.xxxx, l(2, 1, 0, 1)
movc o0, r0, l(3.0, 3.0, 0.25, 2.0), l(-1.0, -1.0, 0.5, 1.0)
movc o1, r0, l(2.0, 1.5, 0.25, 1.0), l(0.0, 0.125, 0.75, 0.5)
movc o2, r0.yzxx, l(1.0, 2.0, 3.0, 4.0), l(5.0, 6.0, 7.0, 8.0)
iadd o3.x, v0.x, l(2)
ret"""
PIXEL = """ps_5_0
dcl_input_ps linear v1
dcl_input_ps linear v2
dcl_output o0
mad o0, v2, l(16.0, 16.0, 16.0, 16.0), v1
ret"""
_NUMBERING = {
    "cs": ["dcl_input vThreadIDInGroupFlattened", "mov r31.x, vThreadIDInGroupFlattened"],
    "ps": [
        "dcl_input_ps_siv linear noperspective v0.xy, position",
        "ftou r31.xy, v0.xyxx",
        "imad r31.x, r31.y, l(8), r31.x",
    ],
}


def recorders(lines: list[str]) -> list[str]:
    return [word for line in lines if (word := line.split()[0]) in RECORDERS]


def _expand(lines: list[str]) -> list[str]:
    expanded, records = [], 0
    for line in lines:
        word, _, text = line.partition(" ")
        if word == "in":
            target, column = text.split(", ")
            address = f"imad r31.y, r31.x, l(16), l({RECORD_SIZE * list(COLUMNS).index(column)})"
            expanded += [address, f"ld_raw {target}, r31.y, t0"]
        elif word in RECORDERS:
            expanded += [f"imad r31.y, r31.x, l(16), l({RECORD_SIZE * records})", f"store_raw u7, r31.y, {text}"]
            records += 1
        else:
            expanded.append(line)
    return expanded


def _named_resources(lines: list[str]) -> list[str]:
    names = {name for line in lines for name in re.findall(r"\b(?:cb|[stu])\d+\b", line)}
    return [name for name in RESOURCES if name in names]


def _declaration(register: str, has_ranges: bool) -> str:
    index = register.lstrip("cbstu")
    line = RESOURCES[register][0]
    return line.format(f"{register}[{index}:{index}]") + ", space=0" if has_ranges else line.format(register)


def complete(lines: list[str]) -> list[str]:
    """The whole shader that a case's lines stand for."""
    profile, *body = _expand(lines)
    declarations = [line for line in body if line.startswith("dcl_")]
    code = body[len(declarations) :]
    if profile.startswith("hs"):
        return [profile, *body]
    if any("r31" in line for line in code):
        declaration, *numbering = _NUMBERING[profile[:2]]
        declarations, code = [*declarations, declaration], numbering + code
    has_ranges = profile.endswith("5_1")
    standard = [name for name in _named_resources(code) if name not in _named_resources(declarations)]
    declarations += [_declaration(name, has_ranges) for name in standard]
    for name in standard if has_ranges else []:
        code = [re.sub(rf"\b{name}\b", f"{name}[{name.lstrip('cbstu')}]", line) for line in code]
    if profile.startswith("cs") and not any(line.startswith("dcl_thread_group") for line in declarations):
        declarations.append(f"dcl_thread_group {THREADS}, 1, 1")
    if temps := [int(n) for line in code for n in re.findall(r"\br(\d+)", line)]:
        declarations.append(f"dcl_temps {max(temps) + 1}")
    return [profile, *declarations, *code]


def neighbours(profiles: list[str]) -> list[str]:
    """The standard shaders that a pipeline needs beside these."""
    kinds = {profile[:2] for profile in profiles}
    return [] if "cs" in kinds else [text for text in (VERTEX, PIXEL) if text[:2] not in kinds]


def job(lines: list[str], stages: set[str]) -> Json:
    """Runs shaders that have these completed lines; the records are its first buffer."""
    size = RECORD_SIZE * max(1, sum("store_raw u7" in line for line in lines))
    result: Json = {"buffers": [{"group": 0, "binding": 7} | _buffer("read_write", bytes(size))[1]]}
    for name in _named_resources(lines):
        if bound := RESOURCES[name][1]:
            result.setdefault(bound[0], []).append({"group": 0, "binding": int(name.lstrip("cbstu"))} | bound[1])
    if "compute" in stages:
        return result | {"dispatch": [1, 1, 1]}
    draw = {"size": [8, 8], "topology": "patch-list-3" if "hull" in stages else "triangle-list"}
    return result | {"draw": draw, "targets": [{"format": "rgba32float"}], "depth": {"format": "depth32float"}}
