"""Lists of typed numbers, such as `u32 = 1 0x10 4*0 0..8 f32 = 1.5 _`."""

import math
import struct
from typing import NamedTuple

# fmt: off
LAYOUTS = {
    "u8": "<B", "i8": "<b", "u16": "<H", "i16": "<h", "u32": "<I", "i32": "<i", "u64": "<Q", "i64": "<q",
    "f16": "<e", "f32": "<f", "f64": "<d",
}
# fmt: on


class Value(NamedTuple):
    type: str
    number: float | int | None  # None stands for `_`, which is anything

    def pack(self):
        return struct.pack(LAYOUTS[self.type], 0 if self.number is None else self.number)


def split_values(words):
    """The words before the first `TYPE =`, and the values from there on."""
    start = words.index("=") - 1 if "=" in words else len(words)
    values, kind = [], None
    for word in words[start:]:
        if word in LAYOUTS:
            kind = word
        elif kind is None:
            raise ValueError(f"'{word}' is none of the types {', '.join(LAYOUTS)}")
        elif word != "=":
            values += [Value(kind, number) for number in _numbers(word, kind)]
    return words[:start], values


def _numbers(word, kind):
    if "*" in word:
        count, repeated = word.split("*", 1)
        return int(count) * _numbers(repeated, kind)
    if "," in word:
        return [number for part in word.split(",") for number in _numbers(part, kind)]
    if ".." in word:
        return list(range(*(int(end, 0) for end in word.split(".."))))
    if word == "_":
        return [None]
    return [float(word) if kind.startswith("f") else int(word, 0)]


def pack(values):
    return b"".join(value.pack() for value in values)


def _agrees(got, value, tolerance):
    if value.number is None:
        return True
    (wanted,) = struct.unpack(LAYOUTS[value.type], value.pack())  # rounded to its type
    return got == wanted or abs(got - wanted) <= tolerance or (math.isnan(got) and math.isnan(wanted))


def mismatch(values, data, tolerance):
    """None if `data` starts with the values, else the first that is wrong and all that was found."""
    layout = "<" + "".join(LAYOUTS[value.type][1] for value in values)
    if struct.calcsize(layout) > len(data):
        return f"{struct.calcsize(layout)} bytes are expected of {len(data)}"
    found = struct.unpack_from(layout, data)
    for index, (got, value) in enumerate(zip(found, values, strict=True)):
        if not _agrees(got, value, tolerance):
            return f"value {index} is {got}, wanted {value.number}; found {' '.join(map(str, found[:256]))}"
    return None
