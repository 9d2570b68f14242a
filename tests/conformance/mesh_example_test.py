"""Draws examples/mesh.wgsl on Direct3D 12 from dxilc's DXIL, and on Dawn from the WGSL.

The picture is left in the build folder as mesh.png, of which docs/mesh.png is a copy.
"""

import struct
import zlib
from itertools import product
from math import cos, sin, tau

from harness.programs import ROOT
from harness.running import run_job
from reference.jobs import decode, encode

SOURCE = ROOT / "examples/mesh.wgsl"
WIDTH, HEIGHT = 480, 300
AROUND, ACROSS = 96, 48
EYE_DISTANCE = 4


def floats(values):
    return encode(struct.pack(f"<{len(values)}f", *values))


def torus():
    vertices, indices = [], []
    for i, j in product(range(AROUND + 1), range(ACROSS + 1)):
        u, v = tau * i / AROUND, tau * j / ACROSS
        normal = [cos(v) * cos(u), sin(v), cos(v) * sin(u)]
        position = [centre + 0.45 * n for centre, n in zip([cos(u), 0, sin(u)], normal, strict=True)]
        vertices += [*position, *normal, 12 * i / AROUND, 6 * j / ACROSS]
    for i, j in product(range(AROUND), range(ACROSS)):
        here, beside = i * (ACROSS + 1) + j, (i + 1) * (ACROSS + 1) + j
        indices += [here, here + 1, beside, beside, here + 1, beside + 1]
    return vertices, indices


def tiles(size):
    """Two colours of tile with pale joints."""
    texels = bytearray()
    for y, x in product(range(size), repeat=2):
        is_joint = min(x % (size // 2), y % (size // 2)) < size // 32
        is_odd = (2 * x // size + 2 * y // size) % 2
        texels += bytes((235, 230, 215, 255) if is_joint else (225, 120, 50, 255) if is_odd else (35, 130, 160, 255))
    return encode(texels)


def scene():
    """Matrices go column by column. The eye looks down -z."""
    focal, near, far, tilt, roll = 3.0, 1, 10, 0.75, 0.3
    depth = far / (near - far)
    view_projection = [focal * HEIGHT / WIDTH, 0, 0, 0, 0, focal, 0, 0, 0, 0, depth, -1]
    view_projection += [0, 0.75, depth * (near - EYE_DISTANCE), EYE_DISTANCE]
    model = [cos(roll), sin(roll), 0, 0, -sin(roll) * cos(tilt), cos(roll) * cos(tilt), sin(tilt), 0]
    model += [sin(roll) * sin(tilt), -cos(roll) * sin(tilt), cos(tilt), 0, 0, 0, 0, 1]
    return floats([*view_projection, *model, 0, 0, EYE_DISTANCE, 0, -3, 3.5, 4, 0, 1, 0.96, 0.9, 0])


def job():
    vertices, indices = torus()
    layout = [("float32x3", 0), ("float32x3", 12), ("float32x2", 24)]
    attributes = [{"location": i, "format": name, "offset": offset} for i, (name, offset) in enumerate(layout)]
    return {
        "draw": {"size": [WIDTH, HEIGHT], "indices": indices, "cull": "back", "samples": 4},
        "vertex_buffers": [{"stride": 32, "data": floats(vertices), "attributes": attributes}],
        "buffers": [{"group": 0, "binding": 0, "type": "uniform", "data": scene()}],
        "textures": [{"group": 1, "binding": 0, "format": "rgba8unorm-srgb", "size": [64, 64], "data": tiles(64)}],
        "samplers": [{"group": 1, "binding": 1, "filter": "linear", "address": "repeat"}],
        "targets": [{"format": "rgba8unorm-srgb", "clear": [0.01, 0.012, 0.02, 1]}],
        "depth": {"format": "depth32float"},
    }


def png(pixels):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + pixels[at : at + 4 * WIDTH] for at in range(0, len(pixels), 4 * WIDTH))
    header = chunk(b"IHDR", struct.pack(">2I5B", WIDTH, HEIGHT, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


def test_direct3d_draws_what_dawn_draws(dxilc, msdx, d3d12, dawn, tmp_path, build_dir):
    dxilc("compile", SOURCE, "--out-dir", tmp_path)
    entries = {"vertex": "vertex_main", "pixel": "fragment_main"}
    shaders = {stage: str(tmp_path / f"mesh.{entry}.dxil") for stage, entry in entries.items()}
    assert all(msdx.validate(path).ok for path in shaders.values())

    ours = decode(run_job(d3d12, job() | {"shaders": shaders})["targets"][0])
    theirs = decode(run_job(dawn, job() | {"wgsl": SOURCE.read_text(), "entry": entries})["targets"][0])
    (build_dir / "mesh.png").write_bytes(png(ours))

    assert len(set(struct.iter_unpack("4B", theirs))) > 5000, "the reference picture shows no lit mesh"
    assert max(abs(a - b) for a, b in zip(ours, theirs, strict=True)) <= 1
