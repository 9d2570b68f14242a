"""Code size beside the listings of Microsoft's converter, and time beside DXC: dxbc_beside_dxilconv.py ARCHIVE

The archive holds DXBC shaders and a cases.jsonl, whose lines name a `file` and perhaps its `ref` listing. Exits 1 if
the code is larger than dxilconv's, or the median shader takes over a fiftieth of DXC's time for a trivial one.
"""

import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median

from measuring import instruction_count, measure, our_listing, unpacked_cases

from reference.msdx import Msdx

TRIVIAL = "float4 main() : SV_Target { return 1; }"
SHADERS_PER_DXC_RUN = 20
LEAST_SPEED = 50


def size_ratio(shader: Path, reference: Path) -> float:
    return instruction_count(our_listing(shader)) / instruction_count(reference.read_text())


def median_microseconds(shaders: list[Path], folder: Path) -> tuple[float, float]:
    """Ours and DXC's. They take turns, so that both meet the same load."""
    trivial, msdx = folder / "trivial.hlsl", Msdx()
    trivial.write_text(TRIVIAL)
    ours, theirs = [], []
    for position, shader in enumerate(shaders):
        cost = measure(shader)
        if cost.status:
            sys.exit(f"{shader} does not convert")
        ours.append(1e6 * cost.seconds)
        if position % SHADERS_PER_DXC_RUN == 0:
            theirs.append(min(msdx.dxc(trivial, "-T", "ps_6_0").microseconds for _ in range(3)))
    msdx.close()
    return median(ours), median(theirs)


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cases = unpacked_cases(Path(sys.argv[1]), folder)
        cases = [case for case in cases if "class_linkage" not in case.get("needs", ())]
        ratios = [size_ratio(folder / case["file"], folder / case["ref"]) for case in cases if "ref" in case]
        ours, theirs = median_microseconds([folder / case["file"] for case in cases], folder)
    size = geometric_mean(ratios)
    print(f"{size:.3f} times dxilconv's instructions on {len(ratios)} shaders (geometric mean; most {max(ratios):.2f})")
    print(f"median of {len(cases)} shaders: {ours:.1f} us")
    print(f"DXC on a trivial one: {theirs:.0f} us, {theirs / ours:.0f} times as long")
    return int(size > 1 or theirs / ours < LEAST_SPEED)


if __name__ == "__main__":
    sys.exit(main())
