"""How time and memory grow with ten times as many of one thing, in each language. Exits 1 past the bound."""

import sys
import tempfile
from operator import attrgetter
from pathlib import Path
from statistics import geometric_mean

import dxbc_shapes
from measuring import BUILD, Cost, from_glsl, measure, piped
from source_shapes import GLSL, SHAPES, WGSL

# Arrays and tables grow by doubling, so one pair of sizes may fall either side of a step. These span a whole step.
COUNTS = (150, 180, 215, 255)
BOUND, TURNS = 13, 3
LANGUAGES = ("WGSL", "SPIR-V", "DXBC", "DXIL")


def shader(language: str, shape: str, count: int, scratch: Path) -> bytes:
    if language == "DXBC":
        return dxbc_shapes.SHAPES[shape](count)
    if language == "SPIR-V":
        return from_glsl(SHAPES[shape](GLSL, count), scratch)
    wgsl = SHAPES[shape](WGSL, count).encode()
    return wgsl if language == "WGSL" else piped([BUILD / "dxilc", "compile", "-"], wgsl, scratch)


def costs(language: str, shape: str, count: int, scratch: Path) -> list[Cost]:
    """Of `count` and of ten times as many. They take turns, since a shared machine's speed drifts."""
    paths = {size: scratch.with_suffix(f".{size}") for size in (count, 10 * count)}
    for size, path in paths.items():
        path.write_bytes(shader(language, shape, size, scratch))
    turns = [[measure(path) for path in paths.values()] for _ in range(TURNS)]
    if any(cost.status for cost in turns[0]):
        sys.exit(f"{language} with {10 * count} {shape} does not compile")
    return [min(tries, key=attrgetter("seconds")) for tries in zip(*turns, strict=True)]


def growth(language: str, shape: str, scratch: Path) -> tuple[float, float]:
    pairs = [costs(language, shape, count, scratch) for count in COUNTS]
    time = geometric_mean(many.seconds / few.seconds for few, many in pairs)
    return time, geometric_mean(many.touched / few.touched for few, many in pairs)


def main() -> int:
    print(f"| time, memory for ten times the | {' | '.join(LANGUAGES)} |")
    print("| --- " * (1 + len(LANGUAGES)) + "|")
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for shape in SHAPES:
            row = [growth(language, shape, Path(folder) / "shader") for language in LANGUAGES]
            print(f"| {shape} | {' | '.join(f'{time:.1f}, {memory:.1f}' for time, memory in row)} |", flush=True)
            worst = max(worst, *(ratio for pair in row for ratio in pair))
    return int(worst > BOUND)


if __name__ == "__main__":
    sys.exit(main())
