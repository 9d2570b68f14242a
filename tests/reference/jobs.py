"""A job: one dispatch or draw with all that it binds. docs/testing.md lists the fields."""

import base64
from typing import Any

Json = dict[str, Any]

# fmt: off
# Name: (DXGI_FORMAT, bytes per texel).
FORMATS = {
    "rgba32float": (2, 16), "rgba32uint": (3, 16), "rgba32sint": (4, 16),
    "rgba16float": (10, 8), "rgba16unorm": (11, 8), "rgba16uint": (12, 8), "rgba16snorm": (13, 8),
    "rgba16sint": (14, 8), "rg32float": (16, 8), "rg32uint": (17, 8), "rg32sint": (18, 8),
    "rgb10a2unorm": (24, 4), "rgb10a2uint": (25, 4), "rg11b10ufloat": (26, 4),
    "rgba8unorm": (28, 4), "rgba8unorm-srgb": (29, 4), "rgba8uint": (30, 4), "rgba8snorm": (31, 4),
    "rgba8sint": (32, 4), "rg16float": (34, 4), "rg16unorm": (35, 4), "rg16uint": (36, 4), "rg16snorm": (37, 4),
    "rg16sint": (38, 4), "depth32float": (40, 4), "r32float": (41, 4), "r32uint": (42, 4), "r32sint": (43, 4),
    "rg8unorm": (49, 2), "rg8uint": (50, 2), "rg8snorm": (51, 2), "rg8sint": (52, 2),
    "r16float": (54, 2), "depth16unorm": (55, 2), "r16unorm": (56, 2), "r16uint": (57, 2), "r16snorm": (58, 2),
    "r16sint": (59, 2), "r8unorm": (61, 1), "r8uint": (62, 1), "r8snorm": (63, 1), "r8sint": (64, 1),
    "rgb9e5ufloat": (67, 4), "bgra8unorm": (87, 4), "bgra8unorm-srgb": (91, 4),
}
# fmt: on


def encode(data: bytes) -> str:
    return base64.b64encode(data).decode()


def decode(text: str) -> bytes:
    return base64.b64decode(text, validate=True)


def _fields(item: Json, required: str, **defaults: Any) -> Json:
    """Fills in defaults. A misspelt field is an error, since ignoring it would run another job than was meant."""
    if missing := set(required.split()) - item.keys():
        raise ValueError(f"missing {sorted(missing)}")
    if unknown := item.keys() - defaults.keys() - set(required.split()):
        raise ValueError(f"unknown {sorted(unknown)}")
    return defaults | item


def _complete_texture(texture: Json) -> Json:
    t = _fields(
        texture,
        "group binding format size",
        type="sampled",
        dimension="2d",
        mips=1,
        samples=1,
        data=None,
        clear=[0, 0, 0, 0],
        access="write-only",
        sample_type=None,
        stage=None,
    )
    width, height, depth = t["size"] = [*t["size"], 1, 1][:3]
    t["texel_size"] = FORMATS[t["format"]][1]
    t["mip_sizes"] = [
        [max(width >> mip, 1), max(height >> mip, 1), max(depth >> mip, 1) if t["dimension"] == "3d" else depth]
        for mip in range(t["mips"])
    ]
    size = t["texel_size"] * sum(w * h * d for w, h, d in t["mip_sizes"])
    t["data"] = t["data"] or encode(bytes(size))
    if len(decode(t["data"])) != size:
        raise ValueError(f"texture {t['group']}:{t['binding']} needs {size} bytes of data")
    return t


def _complete_draw(job: Json) -> Json:
    draw = _fields(
        job["draw"],
        "size",
        vertices=3,
        indices=[],
        instances=1,
        first_vertex=0,
        first_instance=0,
        topology="triangle-list",
        cull="none",
        front_face="ccw",
        samples=1,
    )
    targets = [_fields(t, "format", clear=[0, 0, 0, 0], blend=None) for t in job["targets"]]
    depth = job["depth"] and _fields(job["depth"], "format", clear=1.0, compare="less", write=True)
    for attachment in [*targets, *([depth] if depth else [])]:
        attachment["texel_size"] = FORMATS[attachment["format"]][1]
    vertex_buffers = [_fields(b, "stride data attributes", step="vertex") for b in job["vertex_buffers"]]
    for buffer in vertex_buffers:
        buffer["attributes"] = [
            _fields(a, "format", offset=0, location=None, semantic=None) for a in buffer["attributes"]
        ]
    return {"draw": draw, "targets": targets, "depth": depth, "vertex_buffers": vertex_buffers}


def complete(job: Json) -> Json:
    """The job with every default filled in, so that both runners share them. Unknown top-level keys are kept."""
    job = {
        "entry": {},
        "constants": {},
        "buffers": [],
        "textures": [],
        "samplers": [],
        "vertex_buffers": [],
        "targets": [],
        "depth": None,
    } | job
    if ("dispatch" in job) == ("draw" in job):
        raise ValueError('a job has either "dispatch" or "draw"')
    job["buffers"] = [
        _fields(b, "group binding type data", stride=None, format=None, counter=None, stage=None)
        for b in job["buffers"]
    ]
    if not all(decode(b["data"]) for b in job["buffers"]):
        raise ValueError("a buffer is empty")
    job["textures"] = [_complete_texture(t) for t in job["textures"]]
    job["samplers"] = [
        _fields(
            s,
            "group binding",
            filter="nearest",
            mip_filter="nearest",
            address="clamp-to-edge",
            compare=None,
            lod=[0, 32],
            stage=None,
        )
        for s in job["samplers"]
    ]
    return job | _complete_draw(job) if "draw" in job else job
