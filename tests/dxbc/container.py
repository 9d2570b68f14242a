"""Wraps parts in a DXBC container, with its checksum."""

import math
import struct

SHIFTS = [(7, 12, 17, 22), (5, 9, 14, 20), (4, 11, 16, 23), (6, 10, 15, 21)]
SINES = [int(abs(math.sin(i + 1)) * 2**32) for i in range(64)]
WORD = 0xFFFFFFFF


def _md5_block(state: list[int], block: bytes) -> list[int]:
    words = struct.unpack("<16I", block)
    a, b, c, d = state
    for i in range(64):
        mixed = [b & c | ~b & d, d & b | ~d & c, b ^ c ^ d, c ^ (b | ~d)][i // 16]
        word = words[[i, 5 * i + 1, 3 * i + 5, 7 * i][i // 16] % 16]
        total, shift = (a + mixed + SINES[i] + word) & WORD, SHIFTS[i // 16][i % 4]
        a, d, c, b = d, c, b, (b + (total << shift | total >> 32 - shift)) & WORD
    return [(old + new) & WORD for old, new in zip(state, (a, b, c, d), strict=True)]


def checksum(data: bytes) -> bytes:
    """MD5, but for the last block, which starts with the length in bits and ends with a second form of it."""
    whole = len(data) // 64 * 64
    bits, tail = struct.pack("<I", 8 * len(data)), data[whole:] + b"\x80"
    last = tail.ljust(64, b"\0") + bits.ljust(60, b"\0") if len(tail) > 56 else (bits + tail).ljust(60, b"\0")
    padded = data[:whole] + last + struct.pack("<I", 2 * len(data) | 1)
    state = [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476]
    for at in range(0, len(padded), 64):
        state = _md5_block(state, padded[at : at + 64])
    return struct.pack("<4I", *state)


def container(parts: dict[str, bytes]) -> bytes:
    first = 32 + 4 * len(parts)
    offsets, body = [], b""
    for name, data in parts.items():
        offsets.append(first + len(body))
        body += struct.pack("<4sI", name.encode(), len(data)) + data
    hashed = struct.pack(f"<{3 + len(parts)}I", 1, first + len(body), len(parts), *offsets) + body
    return b"DXBC" + checksum(hashed) + hashed
