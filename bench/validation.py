"""Full validation beside Microsoft's, on the same containers: validation.py [CONTAINER...]

Without containers it takes those that the project's tests compile. Each side's time is the least CPU time of a few
tries, and leaves out starting the process. Exits 1 if dxilc is less than 10 times as fast on any third, by size.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import BUILD, TRIES, seconds_per_round

from reference.msdx import Msdx

LEAST_SPEED = 10
TESTS = Path(__file__).resolve().parent.parent / "tests"


def their_microseconds(msdx: Msdx, container: Path) -> float:
    replies = [msdx.validate(container) for _ in range(TRIES)]
    if not replies[0].ok:
        sys.exit(f"{container}: {replies[0].message}")
    return float(min(reply.microseconds for reply in replies))


def compare(containers: list[Path]) -> int:
    containers.sort(key=lambda path: path.stat().st_size)
    thirds = [containers[i * len(containers) // 3 : (i + 1) * len(containers) // 3] for i in range(3)]
    msdx, speeds = Msdx(), []
    print("| containers | bytes | dxilc, µs each | Microsoft, µs each | times as fast |\n" + "| --- " * 5 + "|")
    for group in filter(None, thirds):
        ours = 1e6 * seconds_per_round("validate", *group) / len(group)
        theirs = sum(their_microseconds(msdx, path) for path in group) / len(group)
        sizes = f"{group[0].stat().st_size:,} to {group[-1].stat().st_size:,}"
        print(f"| {len(group)} | {sizes} | {ours:.0f} | {theirs:.0f} | {theirs / ours:.1f} |", flush=True)
        speeds.append(theirs / ours)
    msdx.close()
    return int(min(speeds) < LEAST_SPEED)


def main() -> int:
    if len(sys.argv) > 1:
        return compare([Path(name) for name in sys.argv[1:]])
    with tempfile.TemporaryDirectory() as folder:
        command: list[str | Path] = [sys.executable, "-m", "harness.inputs", BUILD / "dxilc", folder, "dxil"]
        subprocess.run(command, cwd=TESTS, check=True)
        return compare(list(Path(folder, "dxil").iterdir()))


if __name__ == "__main__":
    sys.exit(main())
