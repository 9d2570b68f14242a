"""Measures the build in $DXILC_BUILD, or in build/."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("DXILC_BUILD", "build")
SHARED = ROOT.parent / "shared"


@dataclass
class Cost:
    status: int  # a dxilc_status
    seconds: float  # the least CPU time of one compile
    heap: int  # the most bytes held at once
    touched: int  # the bytes of those that were used
    per_second: float  # compiles by all threads


def measure(path: Path, entry: str = "", threads: int = 1) -> Cost:
    done = subprocess.run([BUILD / "measure", path, entry, str(threads)], capture_output=True, check=True)
    return Cost(**json.loads(done.stdout))


def piped(command: list[str | Path], source: bytes, output: Path) -> bytes:
    """What a tool that reads standard input writes to the file after its `-o`."""
    subprocess.run([*command, "-o", output], input=source, stdout=subprocess.DEVNULL, check=True)
    return output.read_bytes()


def our_listing(path: Path, *flags: str) -> str:
    command = [str(BUILD / "dxilc"), "compile", str(path), *flags, "--format", "text", "-o", "-"]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def instruction_count(listing: str) -> int:
    bodies = "".join(re.findall(r"^define .*?^}", listing, re.MULTILINE | re.DOTALL))
    return len(re.findall(r"^  [%a-z]", bodies, re.MULTILINE))
