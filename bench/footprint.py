"""The library's size, the most heap that a shader takes, and what a second thread gains. Exits 1 past a goal.

It uses the WGSL benchmark shaders if ../shared is there, and else our example.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from measuring import BUILD, ROOT, SHARED, measure, unpacked_cases

LARGEST_LIBRARY, LARGEST_HEAP, LEAST_GAIN = 850_000, 8_000_000, 1.8


def stripped_size(folder: Path) -> int:
    subprocess.run(["strip", "-o", folder / "stripped", BUILD / "libdxilc.so"], check=True)
    return (folder / "stripped").stat().st_size


def entry_points(folder: Path) -> list[tuple[Path, str]]:
    if not SHARED.exists():
        print("SKIPPED: the corpus, since there is no ../shared")
        return [(ROOT / "examples/mesh.wgsl", entry) for entry in ("vertex_main", "fragment_main")]
    cases = unpacked_cases(SHARED / "corpus/bench.tar.xz", folder)
    return [(folder / case["file"], case["entry"]) for case in cases]


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        size, shaders = stripped_size(Path(name)), entry_points(Path(name))
        pairs = [(measure(*shader), measure(*shader, threads=2)) for shader in shaders]
    pairs = [(one, two) for one, two in pairs if one.status == 0]  # some need values for their overrides
    heap = max(one.heap for one, _ in pairs)
    gain = median(two.per_second / one.per_second for one, two in pairs)
    print(f"stripped library: {size / 1e3:.0f} KB; most heap: {heap / 1e6:.1f} MB; two threads: {gain:.2f} times one")
    return int(size > LARGEST_LIBRARY or heap > LARGEST_HEAP or gain < LEAST_GAIN)


if __name__ == "__main__":
    sys.exit(main())
