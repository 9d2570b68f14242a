"""What costs on a GPU, in all, for the benchmark shaders and for DXC's. Exits 1 if a total of ours is higher."""

import json
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from measuring import SHARED, our_listing, unpacked_cases

from reference.msdx import Msdx

ARCHIVES = {"WGSL": "bench.tar.xz", "SPIR-V": "spirv.tar.xz"}
MOST_SHADERS = 80  # evenly spaced, so the same ones that speed.py times
CALL = r"^  .*@dx\.op\."
WORK = {
    "buffer operations": CALL + r"(?:(?:raw|c)?[bB]uffer(?:Load|Store)|atomic)",
    "texture operations": CALL + r"(?:sample[.BCGL]|texture)",
    "arrays in memory": r" = alloca \[|^@.* = internal (?:unnamed_addr )?global \[",
}


def work_in(listing: str) -> Counter[str]:
    return Counter({kind: len(re.findall(pattern, listing, re.MULTILINE)) for kind, pattern in WORK.items()})


def totals(msdx: Msdx, archive: Path, folder: Path) -> tuple[Counter[str], Counter[str]]:
    cases = [case for case in unpacked_cases(archive, folder) if case.get("hlsl")]
    count = min(len(cases), MOST_SHADERS)
    ours, theirs = Counter[str](), Counter[str]()
    for case in (cases[i * len(cases) // count] for i in range(count)):
        flags = [flag.replace("{root}", str(folder)) for flag in case.get("args", [])]
        flags += [f"--override={name}={json.dumps(value)}" for name, value in case.get("overrides", {}).items()]
        ours += work_in(our_listing(folder / case["file"], "-E", case["entry"], *flags))
        (folder / "twin.dxil").write_bytes(msdx.dxc(folder / case["hlsl"], *case["hlsl_args"]).output)
        theirs += work_in(our_listing(folder / "twin.dxil"))
    return ours, theirs


def main() -> int:
    if not SHARED.exists():
        print("SKIPPED: there is no ../shared")
        return 0
    msdx, exceeded = Msdx(), False
    print(f"| ours, DXC's | {' | '.join(WORK)} |\n" + "| --- " * (1 + len(WORK)) + "|")
    for language, archive in ARCHIVES.items():
        with tempfile.TemporaryDirectory() as folder:
            ours, theirs = totals(msdx, SHARED / "corpus" / archive, Path(folder))
        print(f"| {language} | {' | '.join(f'{ours[kind]}, {theirs[kind]}' for kind in WORK)} |")
        exceeded |= any(ours[kind] > theirs[kind] for kind in WORK)
    msdx.close()
    return int(exceeded)


if __name__ == "__main__":
    sys.exit(main())
