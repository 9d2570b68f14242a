"""The programs' types, with their layouts and random values."""

import struct
from dataclasses import dataclass
from random import Random

EDGE_VALUES = [0, 1, 2, 3, 7, 8, 31, 32, 33, 255, 256, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF]


@dataclass(frozen=True)
class Type:
    name: str
    kind: str = "scalar"  # or vector, matrix, array, struct
    parts: tuple["Type", ...] = ()
    offsets: tuple[int, ...] = ()
    size: int = 4
    align: int = 4

    @property
    def scalar(self) -> "Type":
        return self.parts[0].scalar if self.parts else self

    @property
    def width(self) -> int:
        return len(self.parts) or 1

    def holds(self, other: "Type") -> bool:
        return self == other or any(part.holds(other) for part in dict.fromkeys(self.parts))


I32, U32, F32, BOOL = (Type(name) for name in ("i32", "u32", "f32", "bool"))


def _round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


def _composite(name: str, kind: str, parts: tuple[Type, ...]) -> Type:
    offsets, end = [], 0
    for part in parts:
        offsets.append(_round_up(end, part.align))
        end = offsets[-1] + part.size
    align = max(part.align for part in parts)
    return Type(name, kind, parts, tuple(offsets), _round_up(end, align), align)


def vector(scalar: Type, width: int) -> Type:
    if width == 1:
        return scalar
    offsets = tuple(range(0, 4 * width, 4))
    return Type(f"vec{width}<{scalar.name}>", "vector", (scalar,) * width, offsets, 4 * width, 8 if width == 2 else 16)


def matrix(columns: int, rows: int) -> Type:
    return _composite(f"mat{columns}x{rows}f", "matrix", (vector(F32, rows),) * columns)


def array(element: Type, count: int) -> Type:
    return _composite(f"array<{element.name}, {count}>", "array", (element,) * count)


def structure(name: str, members: list[Type]) -> Type:
    return _composite(name, "struct", tuple(members))


def declaration(type_: Type) -> str:
    return f"struct {type_.name} {{ {', '.join(f'm{i}: {part.name}' for i, part in enumerate(type_.parts))} }}"


def random_bits(rng: Random) -> int:
    return rng.choice([rng.randrange(10), rng.randrange(10), rng.choice(EDGE_VALUES), rng.getrandbits(32)])


def random_bytes(rng: Random, type_: Type) -> bytes:
    """A value as a buffer holds it. Floats are small whole numbers, so that arithmetic on them is exact."""
    if not type_.parts:
        return struct.pack("<f", rng.randrange(-99, 100)) if type_ == F32 else struct.pack("<I", random_bits(rng))
    data = bytearray(rng.randbytes(type_.size))
    for part, offset in zip(type_.parts, type_.offsets, strict=True):
        data[offset : offset + part.size] = random_bytes(rng, part)
    return bytes(data)
