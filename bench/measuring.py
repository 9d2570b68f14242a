"""Measures the build in $DXILC_BUILD, or in build/."""

import json
import os
import re
import resource
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("DXILC_BUILD", "build")
SHARED = ROOT.parent / "shared"
SECONDS_TO_RUN, TRIES = 0.3, 5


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


def dxilc(*arguments: str | Path) -> bytes:
    return subprocess.run([BUILD / "dxilc", *arguments], stdout=subprocess.PIPE, check=True).stdout


def cpu_seconds(rounds: int, *arguments: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    dxilc(*arguments, "--repeat", str(rounds))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def seconds_per_round(*arguments: str | Path) -> float:
    """The CPU time that one more `--repeat` adds to a command."""
    rounds = 8
    while cpu_seconds(rounds, *arguments) < SECONDS_TO_RUN:
        rounds *= 4
    many, one = (min(cpu_seconds(count, *arguments) for _ in range(TRIES)) for count in (rounds + 1, 1))
    return (many - one) / rounds


def unpacked_cases(archive: Path, folder: Path) -> list[dict[str, Any]]:
    with tarfile.open(archive) as files:
        files.extractall(folder)
    return [json.loads(line) for line in (folder / "cases.jsonl").read_text().splitlines()]


def piped(command: list[str | Path], source: bytes, output: Path) -> bytes:
    """What a tool that reads standard input writes to the file after its `-o`."""
    subprocess.run([*command, "-o", output], input=source, stdout=subprocess.DEVNULL, check=True)
    return output.read_bytes()


def from_glsl(text: str, output: Path) -> bytes:
    return piped(["glslangValidator", "-V", "--stdin", "-S", "comp"], text.encode(), output)


def our_listing(path: Path, *flags: str) -> str:
    return dxilc("compile", path, *flags, "--format", "text", "-o", "-").decode()


def instruction_count(listing: str) -> int:
    bodies = "".join(re.findall(r"^define .*?^}", listing, re.MULTILINE | re.DOTALL))
    return len(re.findall(r"^  [%a-z]", bodies, re.MULTILINE))
