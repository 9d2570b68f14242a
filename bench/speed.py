"""Compile time and code size beside DXC: on our example, and on the public corpus if ../shared is there.

The corpus figures are drawn in docs/performance.svg. Exits 1 if they miss a goal.
"""

import subprocess
import sys

from chart import Point, scatter
from measuring import BUILD, ROOT, SHARED, instruction_count, measure, our_listing

from reference.msdx import Msdx

EXAMPLE, TWIN = ROOT / "examples/mesh.wgsl", ROOT / "bench/mesh.hlsl"
PROFILES = {"vertex_main": "vs_6_0", "fragment_main": "ps_6_0"}
GOALS = {
    "WGSL": ["wgsl", "--faster", "100", "--faster-large", "70", "--size", "1.00"],
    "SPIR-V": ["spirv", "--faster", "150", "--faster-large", "80", "--size", "1.05"],
}


def compare_example() -> None:
    msdx, output = Msdx(), BUILD / "twin.dxil"
    for entry, profile in PROFILES.items():
        replies = [msdx.dxc(TWIN, "-T", profile, "-E", entry) for _ in range(10)]
        output.write_bytes(replies[0].output)
        ours, theirs = 1e6 * measure(EXAMPLE, entry).seconds, min(reply.microseconds for reply in replies)
        sizes = instruction_count(our_listing(EXAMPLE, "-E", entry)), instruction_count(our_listing(output))
        print(f"{entry}: {ours:.0f} us and {sizes[0]} instructions; DXC: {theirs:.0f} us and {sizes[1]}")
    msdx.close()


def compare_corpus() -> bool:
    series: dict[str, list[Point]] = {"DXC": []}
    met = True
    for language, goals in GOALS.items():
        command = [str(SHARED / "tools/bench"), *goals, "--dxilc", str(BUILD / "dxilc")]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        lines = done.stdout.splitlines()
        print(f"{language}: {lines[-1]}")
        rows = [[float(word) for word in line.split()[:5]] for line in lines[1:-1] if line.split()[0].isdigit()]
        series["DXC"] += [(size, theirs) for _, theirs, _, _, size in rows]
        series[f"dxilc, {language}"] = [(size, ours) for ours, _, _, _, size in rows]
        met &= done.returncode == 0
    (ROOT / "docs/performance.svg").write_text(scatter(series))
    return met


def main() -> int:
    compare_example()
    if SHARED.exists():
        return int(not compare_corpus())
    print("SKIPPED: the corpus, since there is no ../shared")
    return 0


if __name__ == "__main__":
    sys.exit(main())
