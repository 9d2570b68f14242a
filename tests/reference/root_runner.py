"""Builds and runs programs that call Direct3D 12 themselves, and drives root_runner.c."""

import os
import struct
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .runners import PREFIX

LIBRARIES = PREFIX / "vkd3d/usr/lib/x86_64-linux-gnu"
BUFFER_WORDS, ROW_WORDS = 256, 64

# The values of Direct3D's enumerations.
VIEWS, SAMPLERS = 0, 1
WRAP, CLAMP = 1, 3
LESS, GREATER = 2, 5
RGBA32_FLOAT, RG32_FLOAT, RGB10A2_UNORM, R32_FLOAT, R32_UINT = 2, 16, 24, 41, 42


def build_with_vkd3d(output: Path, *arguments: str | Path) -> Path:
    headers = PREFIX / "vkd3d/usr/include"
    command = ["gcc", "-Wall", "-Wextra", "-Werror", "-isystem", headers, "-isystem", headers / "vkd3d", *arguments]
    libraries = [LIBRARIES / "libvkd3d.so.1", LIBRARIES / "libvkd3d-utils.so.1", "-Wl,--allow-shlib-undefined"]
    subprocess.run([str(word) for word in (*command, *libraries, "-o", output)], check=True)
    return output


def run_on_vkd3d(program: Path, text: str = "", folder: Path | None = None) -> str:
    """Gives what the program prints."""
    path = f"{LIBRARIES}:{PREFIX}/vulkan/lib"
    driver = PREFIX / "vulkan/share/vulkan/icd.d/lvp_icd.x86_64.json"
    environment = dict(os.environ, VK_DRIVER_FILES=str(driver), MESA_SHADER_CACHE_DISABLE="true", VKD3D_DEBUG="warn")
    command = [str(LIBRARIES / "ld-linux-x86-64.so.2"), "--library-path", path, str(program)]
    done = subprocess.run(command, input=text, env=environment, cwd=folder, capture_output=True, text=True, timeout=120)
    if done.returncode:
        raise RuntimeError(f"{program.name} ended with {done.returncode}:\n{done.stderr}")
    return done.stdout


def word_of(value: float) -> int:
    """A float's bits, or an integer in two's complement."""
    return int.from_bytes(struct.pack("<f", value), "little") if isinstance(value, float) else int(value) % 2**32


class Commands:
    """One dispatch or draw. Set the shaders and the root signature before its arguments."""

    def __init__(self, runner: Path, folder: Path) -> None:
        self._runner, self._folder = runner, folder
        self._words: list[str] = []
        self._resources = 0

    def __call__(self, *words: str | int) -> None:
        self._words += map(str, words)

    def buffer(self, values: Sequence[float] = (), offset: int = 0) -> int:
        """Zero, but for `values` from the byte at `offset`."""
        words = [0] * (offset // 4) + [word_of(value) for value in values]
        self("buffer", *words, *[0] * (BUFFER_WORDS - len(words)))
        self._resources += 1
        return self._resources - 1

    def texture(
        self, slot: int, texel_format: int, width: int, values: Sequence[float], writable: bool = False
    ) -> None:
        """One row of texels, viewed at a slot of the heap."""
        self("texture", slot, int(writable), texel_format, width, 1, self.buffer(values))
        self._resources += 1

    def constants(self, parameter: int, values: Sequence[float]) -> None:
        for index, value in enumerate(values):
            self("constant", parameter, index, word_of(value))

    def _contents(self, buffer: int) -> bytes:
        lines = run_on_vkd3d(self._runner, " ".join([*self._words, "end"]), self._folder).split("\n")
        return struct.pack(f"<{BUFFER_WORDS}I", *map(int, lines[buffer].split()))

    def dispatch(self, groups: Sequence[int], output: int) -> list[int]:
        self("dispatch", *groups)
        return list(struct.unpack(f"<{BUFFER_WORDS}i", self._contents(output)))

    def draw(self, width: int, height: int, first_vertex: int = 0, first_instance: int = 0) -> list[list[float]]:
        """Gives the pixels, row by row."""
        pixels = self.buffer()
        self("draw", width, height, first_vertex, first_instance, pixels)
        data = self._contents(pixels)
        starts = [4 * ROW_WORDS * y + 16 * x for y in range(height) for x in range(width)]
        return [list(struct.unpack_from("<4f", data, start)) for start in starts]
