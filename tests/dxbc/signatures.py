"""Makes a listing's signature parts from its declarations.

An ordinary value is named V, with the index 4 * register + first component. It is a float unless its line ends in
`// uint` or `// int`.
"""

import re
import struct
from dataclasses import dataclass

from .container import WORD

PRECISIONS = {"min16f": 1, "min16i": 4, "min16u": 5}
TYPES = {"uint": 1, "int": 2, "float": 3}
# A token's name: its number, then the signature's semantic, index and number.
SYSTEM_VALUES = {
    "position": (1, "SV_Position", 0, 1),
    "clip_distance": (2, "SV_ClipDistance", 0, 2),
    "cull_distance": (3, "SV_CullDistance", 0, 3),
    "rendertarget_array_index": (4, "SV_RenderTargetArrayIndex", 0, 4),
    "viewport_array_index": (5, "SV_ViewportArrayIndex", 0, 5),
    "vertex_id": (6, "SV_VertexID", 0, 6),
    "primitive_id": (7, "SV_PrimitiveID", 0, 7),
    "instance_id": (8, "SV_InstanceID", 0, 8),
    "is_front_face": (9, "SV_IsFrontFace", 0, 9),
    "sampleIndex": (10, "SV_SampleIndex", 0, 10),
    "finalQuadUeq0EdgeTessFactor": (11, "SV_TessFactor", 0, 11),
    "finalQuadVeq0EdgeTessFactor": (12, "SV_TessFactor", 1, 11),
    "finalQuadUeq1EdgeTessFactor": (13, "SV_TessFactor", 2, 11),
    "finalQuadVeq1EdgeTessFactor": (14, "SV_TessFactor", 3, 11),
    "finalQuadUInsideTessFactor": (15, "SV_InsideTessFactor", 0, 12),
    "finalQuadVInsideTessFactor": (16, "SV_InsideTessFactor", 1, 12),
    "finalTriUeq0EdgeTessFactor": (17, "SV_TessFactor", 0, 13),
    "finalTriVeq0EdgeTessFactor": (18, "SV_TessFactor", 1, 13),
    "finalTriWeq0EdgeTessFactor": (19, "SV_TessFactor", 2, 13),
    "finalTriInsideTessFactor": (20, "SV_InsideTessFactor", 0, 14),
    "finalLineDetailTessFactor": (21, "SV_TessFactor", 1, 15),
    "finalLineDensityTessFactor": (22, "SV_TessFactor", 0, 16),
}
SPECIAL_OUTPUTS = {
    "oDepth": "SV_Depth",
    "oDepthGE": "SV_DepthGreaterEqual",
    "oDepthLE": "SV_DepthLessEqual",
    "oMask": "SV_Coverage",
    "oStencilRef": "SV_StencilRef",
}
DECLARED_REGISTER = re.compile(r" (?:v|o|vicp|vpc)(?:\[\d+\]\[)?(\d+)\]?(?:\.(\w+))?(?: \{(\w+)\})?(?:, (\w+))?$")


@dataclass(frozen=True, order=True)
class Element:
    stream: int
    register: int
    mask: int
    name: str
    index: int
    system_value: int
    type: int
    precision: int = 0


def mask_of(components: str | None) -> int:
    return sum(1 << "xyzw".index(c) for c in components or "xyzw")


def element(line: str, stage: str, stream: int) -> Element | None:
    code, _, remark = line.partition(" // ")
    if (special := code.split()[-1]) in SPECIAL_OUTPUTS:
        return Element(0, WORD, 1, SPECIAL_OUTPUTS[special], 0, 0, TYPES["float" if "Depth" in special else "uint"])
    if not (match := DECLARED_REGISTER.search(code)):
        return None
    row, mask = int(match[1]), mask_of(match[2])
    _, name, index, value = SYSTEM_VALUES.get(match[4], (0, "V", 4 * row + (mask & -mask).bit_length() - 1, 0))
    if stage == "pixel" and code.startswith("dcl_output"):
        name, index = "SV_Target", row
    kind = TYPES["uint"] if 4 <= value <= 10 else TYPES.get(remark, TYPES["float"])
    return Element(stream, row, 15 if value == 1 else mask, name, index, value, kind, PRECISIONS.get(match[3], 0))


def signature_part(elements: set[Element], is_input: bool) -> bytes:
    records, names = b"", b""
    for e in sorted(elements):
        name_offset, masks = 8 + 32 * len(elements) + len(names), e.mask * (0x101 if is_input else 1)
        fields = e.stream, name_offset, e.index, e.system_value, e.type, e.register, masks, e.precision
        records += struct.pack("<8I", *fields)
        names += e.name.encode().ljust(len(e.name) // 4 * 4 + 4, b"\0")
    return struct.pack("<2I", len(elements), 8) + records + names


def signatures(lines: list[str], stage: str) -> dict[str, bytes]:
    found: dict[str, set[Element]] = {"ISG1": set(), "OSG1": set()}
    if stage in ("hull", "domain"):
        found["PSG1"] = set()
    outputs, stream = "OSG1", 0
    for line in lines:
        if line.startswith(("hs_fork", "hs_join")) and stage == "hull":
            outputs = "PSG1"
        elif line.startswith("dcl_stream"):
            stream = int(line[len("dcl_stream m")])
        elif line.startswith("dcl_output") and (output := element(line, stage, stream)):
            found[outputs].add(output)
        elif line.startswith("dcl_input") and (read := element(line, stage, 0)):
            if "vpc" not in line:
                found["ISG1"].add(read)
            elif stage == "domain":
                found["PSG1"].add(read)
    if stage == "hull" and "hs_control_point_phase" not in lines:
        found["OSG1"] = found["ISG1"]
    inputs = ("ISG1", "PSG1") if stage == "domain" else ("ISG1",)
    return {name: signature_part(elements, name in inputs) for name, elements in found.items()}
