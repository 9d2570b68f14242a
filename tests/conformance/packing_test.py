"""Both packers give random signatures the rows and columns that DXC gives, and fail where it fails."""

import random
import re
import struct
from collections import Counter
from dataclasses import dataclass

import pytest

from reference.msdx import parts

SIGNATURES_PER_POINT = 150
PIXEL, VERTEX, GEOMETRY, HULL, DOMAIN, MESH = 1, 2, 3, 4, 5, 14
INPUT, OUTPUT, PATCH = 0, 1, 2
BUILD_MIN_PRECISION, PACK_OPTIMIZED = 2, 2
TYPES = {"bool": 1, "min16uint": 3, "int": 4, "uint": 5, "min16float": 8, "float": 9}
MODES = ["", "nointerpolation", "linear", "centroid", "noperspective", "noperspective centroid", "sample"]
FACTORS = {"isoline": (2, 0), "tri": (3, 1), "quad": (4, 2)}

MISPLACED = re.compile(r"signature element \S+ at location|Interpolation mode must be identical", re.IGNORECASE)

FIXED_PARTS = """
struct P { float4 p : SV_Position; };
struct F { float e[3] : SV_TessFactor; float i : SV_InsideTessFactor; };
"""
HULL_SHADER = """
{patch} constants() {{ return ({patch})0; }}
[domain("{domain}")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(1)]
[patchconstantfunc("constants")] {output} main(InputPatch<{input}, 1> i) {{ return ({output})0; }}
"""
DOMAIN_SHADER = (
    '[domain("{domain}")] {output} main({patch} c, const OutputPatch<{input}, 1> i) {{ return ({output})0; }}'
)
MESH_SHADER = """
[numthreads(1, 1, 1)] [outputtopology("line")]
void main(out vertices {output} v[1], out primitives {patch} p[1], out indices uint2 i[1])
{{ SetMeshOutputCounts(0, 0); }}
"""
PLAIN_SHADER = "{output} main({input} i) {{ return ({output})0; }}"
SHADERS = {
    VERTEX: ("vs", PLAIN_SHADER),
    PIXEL: ("ps", PLAIN_SHADER),
    HULL: ("hs", HULL_SHADER),
    DOMAIN: ("ds", DOMAIN_SHADER),
    GEOMETRY: ("gs", "[maxvertexcount(1)] void main(point {input} i[1], {streams}) {{}}"),
    MESH: ("ms", MESH_SHADER),
}

LAYERS = ["SV_RenderTargetArrayIndex", "SV_ViewportArrayIndex", "SV_ShadingRate"]
PLACE = ["SV_Position", "SV_ClipDistance0", "SV_ClipDistance1", "SV_CullDistance0", "SV_CullDistance1"]
GENERATED = ["SV_PrimitiveID", "SV_IsFrontFace"]
TARGETS = [f"SV_Target{i}" for i in range(8)]
POINTS = {
    "VSIn": (VERTEX, INPUT, ["SV_VertexID", "SV_InstanceID", "SV_Position"]),
    "VSOut": (VERTEX, OUTPUT, PLACE + LAYERS),
    "HSCPIn": (HULL, INPUT, PLACE + LAYERS),
    "HSCPOut": (HULL, OUTPUT, PLACE + LAYERS),
    "PCOut": (HULL, PATCH, []),
    "DSIn": (DOMAIN, PATCH, []),
    "DSCPIn": (DOMAIN, INPUT, PLACE + LAYERS),
    "DSOut": (DOMAIN, OUTPUT, PLACE + LAYERS),
    "GSVIn": (GEOMETRY, INPUT, PLACE + LAYERS),
    "GSOut": (GEOMETRY, OUTPUT, PLACE + LAYERS + GENERATED),
    "PSIn": (PIXEL, INPUT, [*PLACE, *LAYERS, *GENERATED, "SV_SampleIndex"]),
    "PSOut": (PIXEL, OUTPUT, [*TARGETS, "SV_Depth", "SV_Coverage", "SV_StencilRef"]),
    "MSOut": (MESH, OUTPUT, PLACE),
    "MSPOut": (MESH, PATCH, [*LAYERS, "SV_PrimitiveID", "SV_CullPrimitive"]),
}


@dataclass
class Element:
    semantic: str
    type: str = "float"
    rows: int = 1
    columns: int = 1
    mode: int = 0
    stream: int = 0


def system_value(rng, semantic):
    if semantic == "SV_Position":
        return Element(semantic, columns=4)
    if "Distance" in semantic:
        return Element(semantic, rows=rng.choice([1, 1, 1, 2]), columns=rng.choice([1, 1, 2, 2, 3, 4]))
    if semantic in TARGETS:
        return Element(semantic, columns=rng.randint(1, 4))
    is_bool = semantic in ("SV_IsFrontFace", "SV_CullPrimitive")
    return Element(semantic, "float" if semantic == "SV_Depth" else "bool" if is_bool else "uint")


def arbitrary_value(rng, number, modes):
    element = Element(f"V{number}_", rng.choice(["float"] * 4 + list(TYPES)), rng.choice([1] * 6 + [2, 2, 3, 5]))
    element.columns = rng.randint(1, 4)
    element.mode = rng.choice(modes) if "float" in element.type else 0
    return element


def random_signature(rng, point, domain):
    system_values = POINTS[point][2]
    elements = [
        system_value(rng, name) for name in rng.sample(system_values, rng.randint(0, min(len(system_values), 6)))
    ]
    modes = [0] if point in ("VSIn", "PCOut", "DSIn", "MSPOut") else rng.sample(range(len(MODES)), rng.randint(1, 3))
    count = 0 if point == "PSOut" else rng.randint(1, rng.choice([6, 20, 45]))
    elements += [arbitrary_value(rng, number, modes) for number in range(count)]
    if point in ("PCOut", "DSIn"):
        factors = zip(("SV_TessFactor", "SV_InsideTessFactor"), FACTORS[domain], strict=True)
        elements += [Element(name, rows=rows) for name, rows in factors if rows]
    # An array's second row would take the semantic index of the next distance.
    for element in elements:
        if "Distance1" in element.semantic:
            element.semantic = element.semantic.replace("1", "2")
    rng.shuffle(elements)
    if point == "GSOut":
        for element in elements[rng.randint(1, 2 * len(elements)) :]:
            element.stream = 1
    return elements or [system_value(rng, TARGETS[0])]


def hlsl_struct(name, elements):
    members = [
        f"{MODES[e.mode]} {e.type}{e.columns if e.columns > 1 else ''} m{i}{f'[{e.rows}]' if e.rows > 1 else ''}"
        f" : {e.semantic};"
        for i, e in enumerate(elements)
    ]
    return f"struct {name} {{ {' '.join(members)} }};\n"


def hlsl_shader(point, domain, elements):
    stage, kind, _ = POINTS[point]
    streams = sorted({element.stream for element in elements})
    names = {"input": "P", "output": "T" if stage == PIXEL else "P", "patch": "A" if stage == MESH else "F"}
    names[("input", "output", "patch")[kind]] = "S0"
    outputs = [f"S{stream}" for stream in streams] if kind == OUTPUT else ["P"]
    names["streams"] = ", ".join(f"inout PointStream<{name}> o{name}" for name in outputs)
    text = FIXED_PARTS + "struct T { float t : SV_Target; }; struct A { float a : A; };\n"
    text += "".join(hlsl_struct(f"S{stream}", [e for e in elements if e.stream == stream]) for stream in streams)
    return text + SHADERS[stage][1].format(domain=domain if kind == PATCH else "tri", **names)


def places_in(container, kind, elements):
    part = parts(container)[("ISG1", "OSG1", "PSG1")[kind]]
    count, start = struct.unpack_from("<2I", part)
    places = {}
    for _, name, index, _, _, row, mask in struct.iter_unpack("<5IiB7x", part[start : start + 32 * count]):
        semantic = part[name : part.index(0, name)].decode().upper()
        places[f"{semantic}{index}"] = (-1, -1) if row < 0 else (row, (mask & -mask).bit_length() - 1)
    names = [e.semantic.upper() + ("" if e.semantic[-1].isdigit() else "0") for e in elements]
    return [places.get(name, (-1, -1)) for name in names]


def distances_overflow(elements, places):
    """A stream has two rows for distances. DXC can spread an array over a third, and its validator misses that."""
    rows = {
        (e.stream, row + i)
        for e, (row, _) in zip(elements, places, strict=True)
        for i in range(e.rows)
        if "Distance" in e.semantic
    }
    return max(Counter(stream for stream, _ in rows).values(), default=0) > 2


def packed_by_dxc(msdx, path, point, elements, flags):
    stage, kind, _ = POINTS[point]
    reply = msdx.dxc(path, "-T", f"{SHADERS[stage][0]}_6_5", "-Vd", *flags)
    if not reply.ok:
        assert "Failed to allocate" in reply.message, path.read_text()
        return "no room"
    # DXC leaves some failures to its validator. Other findings, such as an unwritten output, do not matter here.
    path.with_suffix(".dxil").write_bytes(reply.output)
    if MISPLACED.search(msdx.validate(path.with_suffix(".dxil"), check_hash=False).message):
        return "no room"
    places = places_in(reply.output, kind, elements)
    return "no room" if distances_overflow(elements, places) else " ".join(f"{row},{column}" for row, column in places)


def request(point, elements, native, optimised):
    words = [*POINTS[point][:2], 0 if native else BUILD_MIN_PRECISION, PACK_OPTIMIZED if optimised else 0]
    for e in elements:
        words += [e.semantic, TYPES[e.type], e.rows, e.columns, e.mode, e.stream]
    return " ".join(map(str, words)) + "\n"


@pytest.mark.parametrize("point", POINTS)
def test_places_are_those_of_dxc(program, msdx, tmp_path, point):
    rng = random.Random(point)
    path, requests, expected = tmp_path / "shader.hlsl", [], []
    for _ in range(SIGNATURES_PER_POINT):
        domain, native = rng.choice(list(FACTORS)), rng.random() < 0.5
        elements = random_signature(rng, point, domain)
        path.write_text(hlsl_shader(point, domain, elements))
        for optimised in (False, True):
            flags = ["-enable-16bit-types"] * native + ["-pack-optimized"] * optimised
            expected.append(packed_by_dxc(msdx, path, point, elements, flags))
            requests.append(request(point, elements, native, optimised))
    lines = program("pack_signatures")(input="".join(requests).encode()).stdout.decode().splitlines()
    for asked, line, wanted in zip(requests, lines, expected, strict=True):
        assert ("no room" if "does not fit" in line else line.strip()) == wanted, asked
    assert point == "PSOut" or 0 < expected.count("no room") < len(expected) * 2 / 3
