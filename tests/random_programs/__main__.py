"""Compares dxilc on Direct3D 12 with Dawn, over a range of seeds."""

import argparse
import json
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from reference.msdx import Msdx
from reference.runners import D3D12, WebGPU

from .comparison import Comparison, Fault, job_of
from .programs import generate


def _keep(comparison: Comparison, seed: int, fault: Fault, folder: Path) -> None:
    program = comparison.reduce(generate(seed), fault)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{seed}.wgsl").write_text(program.wgsl)
    (folder / f"{seed}.json").write_text(json.dumps(job_of(program)))


def main() -> int:
    parser = argparse.ArgumentParser(prog="random_programs", description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--dxilc", type=Path, default=Path("build/dxilc"))
    parser.add_argument("--reduce-into", type=Path, metavar="FOLDER", help="without it, faults are only listed")
    args = parser.parse_args()
    faults = 0
    with TemporaryDirectory() as folder, closing(Msdx()) as msdx, D3D12() as d3d12, WebGPU() as dawn:
        comparison = Comparison(args.dxilc.resolve(), Path(folder), msdx, d3d12, dawn)
        for seed in range(args.first, args.first + args.count):
            if not (fault := comparison.find_fault(generate(seed))):
                continue
            print(f"seed {seed}: {fault.kind}\n{fault.detail}".strip(), flush=True)
            faults += 1
            if args.reduce_into:
                _keep(comparison, seed, fault, args.reduce_into)
    print(f"{args.count - faults} of {args.count} programs agree")
    return 1 if faults else 0


sys.exit(main())
