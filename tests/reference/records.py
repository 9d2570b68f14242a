"""A job as the binary records that d3d12_runner/run.h describes, and the runner's outputs as a result."""

import re
import struct
from collections.abc import Iterator

from .jobs import FORMATS, Json, decode, encode

RUNTIME_SPACE = 254

# Name: (typeless format of the resource, format of its shader view).
DEPTH_FORMATS = {"depth32float": (39, 41), "depth16unorm": (53, 56)}
VERTEX_FORMATS = {"float32x3": 6, "uint32x3": 7, "sint32x3": 8, "unorm10-10-10-2": 24, "unorm8x4-bgra": 87} | {
    m[3] + m[2] + {"r": "", "rg": "x2", "rgba": "x4"}[m[1]]: code
    for name, (code, _) in FORMATS.items()
    if (m := re.fullmatch(r"(r|rg|rgba)(\d+)([a-z]+)", name))
}
RAW_FORMAT, STRUCTURED_FORMAT = 39, 0

# The values of Direct3D's and run.h's enumerations.
SRV, UAV, CBV, SAMPLER = range(4)
RANGE_TYPES = {"read": SRV, "read_write": UAV, "uniform": CBV, "sampled": SRV, "storage": UAV}
STAGES = {"compute": 0, "vertex": 1, "hull": 2, "domain": 3, "geometry": 4, "pixel": 5}
DIMENSIONS = {"1d": 0, "1d-array": 1, "2d": 2, "2d-array": 3, "cube": 4, "cube-array": 5, "3d": 6}
FILTERS = {"nearest": 0, "linear": 1}
ADDRESS_MODES = {"repeat": 1, "mirror-repeat": 2, "clamp-to-edge": 3}
CULL_MODES = {"none": 1, "front": 2, "back": 3}
# fmt: off
COMPARISONS = {
    "never": 1, "less": 2, "equal": 3, "less-equal": 4, "greater": 5, "not-equal": 6, "greater-equal": 7, "always": 8,
}
BLEND_FACTORS = {
    "zero": 1, "one": 2, "src": 3, "one-minus-src": 4, "src-alpha": 5, "one-minus-src-alpha": 6,
    "src1": 16, "one-minus-src1": 17, "src1-alpha": 18, "one-minus-src1-alpha": 19,
}
ALPHA_FACTORS = {3: 5, 4: 6, 16: 18, 17: 19}
# Name: (topology, topology type).
TOPOLOGIES = {
    "point-list": (1, 1), "line-list": (2, 2), "line-strip": (3, 2), "triangle-list": (4, 3), "triangle-strip": (5, 3),
    "line-list-adj": (10, 2), "line-strip-adj": (11, 2), "triangle-list-adj": (12, 3), "triangle-strip-adj": (13, 3),
} | {f"patch-list-{points}": (32 + points, 4) for points in range(1, 33)}
RECORDS = "shader buffer texture sampler target depth attribute vertex_buffer dispatch draw".split()
# fmt: on


def record(kind: str, layout: str, *fields: float, data: bytes = b"") -> bytes:
    packed = struct.pack("<" + layout, *fields)
    return struct.pack("<3I", RECORDS.index(kind), len(packed), len(data)) + packed + data + bytes(-len(data) % 4)


def _slot(item: Json, range_type: int) -> tuple[int, ...]:
    return range_type, item["group"], item["binding"], STAGES[item["stage"] or "compute"]


def _image(
    name: str, size: list[int], samples: int, clear: list[float], dimension: str = "2d", mips: int = 1
) -> tuple[float, ...]:
    code = FORMATS[name][0]
    formats = (*DEPTH_FORMATS[name], code) if name in DEPTH_FORMATS else (code, code, 0)
    return DIMENSIONS[dimension], *formats, *[*size, 1][:3], mips, samples, *[*clear, 0, 0, 0][:4]


def _buffer_record(buffer: Json) -> bytes:
    view = (
        FORMATS[buffer["format"]]
        if buffer["format"]
        else (STRUCTURED_FORMAT, buffer["stride"])
        if buffer["stride"]
        else (RAW_FORMAT, 4)
    )
    if buffer["counter"] is not None and not (buffer["type"] == "read_write" and buffer["stride"]):
        raise ValueError("only a read_write buffer with a stride has a counter")
    return record(
        "buffer",
        "8I",
        *_slot(buffer, RANGE_TYPES[buffer["type"]]),
        *view,
        buffer["counter"] is not None,
        buffer["counter"] or 0,
        data=decode(buffer["data"]),
    )


def _sampler_record(sampler: Json) -> bytes:
    mode = FILTERS[sampler["filter"]] * 0x14 | FILTERS[sampler["mip_filter"]] | (0x80 if sampler["compare"] else 0)
    return record(
        "sampler",
        "8If2I6f",
        *_slot(sampler, SAMPLER),
        mode,
        *[ADDRESS_MODES[sampler["address"]]] * 3,
        0,
        1,
        COMPARISONS[sampler["compare"] or "never"],
        0,
        0,
        0,
        0,
        *sampler["lod"],
    )


def semantic_of(attribute: Json) -> tuple[str, int]:
    semantic = attribute["semantic"] or f"LOC{attribute['location']:d}"
    name = semantic.rstrip("0123456789")
    return name.upper(), int(semantic[len(name) :] or 0)


def _draw_records(job: Json) -> Iterator[bytes]:
    draw = job["draw"]
    for target in job["targets"]:
        colour = [BLEND_FACTORS[factor] for factor in target["blend"] or ["one", "zero"]]
        alpha = [ALPHA_FACTORS.get(factor, factor) for factor in colour]
        add, no_logic_op, all_channels = 1, 4, 15
        yield record(
            "target",
            "9I4f10I",
            *_image(target["format"], draw["size"], draw["samples"], target["clear"]),
            bool(target["blend"]),
            False,
            *colour,
            add,
            *alpha,
            add,
            no_logic_op,
            all_channels,
        )
    if depth := job["depth"]:
        yield record(
            "depth",
            "9I4f2I",
            *_image(depth["format"], draw["size"], draw["samples"], [depth["clear"]]),
            COMPARISONS[depth["compare"]],
            depth["write"],
        )
    for index, buffer in enumerate(job["vertex_buffers"]):
        yield record("vertex_buffer", "I", buffer["stride"], data=decode(buffer["data"]))
        for attribute in buffer["attributes"]:
            name, number = semantic_of(attribute)
            yield record(
                "attribute",
                "5I",
                number,
                VERTEX_FORMATS[attribute["format"]],
                index,
                attribute["offset"],
                {"vertex": 0, "instance": 1}[buffer["step"]],
                data=name.encode() + b"\0",
            )
    indices = draw["indices"]
    yield record(
        "draw",
        "11I",
        *TOPOLOGIES[draw["topology"]],
        CULL_MODES[draw["cull"]],
        {"cw": 0, "ccw": 1}[draw["front_face"]],
        *draw["size"],
        draw["samples"],
        len(indices) or draw["vertices"],
        draw["instances"],
        draw["first_vertex"],
        draw["first_instance"],
        data=struct.pack(f"<{len(indices)}I", *indices),
    )


def job_records(job: Json) -> Iterator[bytes]:
    """The runner's outputs come in the order of these records."""
    runtime = job["dispatch"] if "dispatch" in job else [job["draw"]["first_vertex"], job["draw"]["first_instance"], 0]
    yield record("buffer", "8I", CBV, RUNTIME_SPACE, 0, 0, RAW_FORMAT, 4, False, 0, data=struct.pack("<3I", *runtime))
    yield from map(_buffer_record, job["buffers"])
    for t in job["textures"]:
        image = _image(t["format"], t["size"], t["samples"], t["clear"], t["dimension"], t["mips"])
        yield record("texture", "13I4f", *_slot(t, RANGE_TYPES[t["type"]]), *image, data=decode(t["data"]))
    yield from map(_sampler_record, job["samplers"])
    if "dispatch" in job:
        yield record("dispatch", "3I", *job["dispatch"])
    else:
        yield from _draw_records(job)


def result_of(job: Json, outputs: Iterator[bytes]) -> Json:
    next(outputs)  # the runtime constants
    result: Json = {"buffers": []}
    for buffer in job["buffers"]:
        result["buffers"].append(encode(next(outputs)))
        if buffer["counter"] is not None:
            result.setdefault("counters", []).append(int.from_bytes(next(outputs), "little"))
    if job["textures"]:
        result["textures"] = [encode(next(outputs)) if t["type"] == "storage" else None for t in job["textures"]]
    if "draw" in job:
        result["targets"] = [encode(next(outputs)) for _ in job["targets"]]
        if job["depth"] and job["draw"]["samples"] == 1:
            result["depth"] = encode(next(outputs))
    return result
