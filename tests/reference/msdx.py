"""Microsoft's own DXC, DXIL validator, assembler, disassembler and FXC, in one process under Wine."""

import os
import select
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

REF = Path(os.environ.get("DXILC_REF", Path.home() / ".cache/dxilc-ref"))
HASH = slice(4, 20)
File = str | Path


@dataclass
class Reply:
    ok: bool
    message: str
    microseconds: float = 0.0  # CPU time inside the library call alone
    output: bytes = b""


def parts(container: bytes) -> dict[str, bytes]:
    """The parts of a DXBC or DXIL container, by their four-letter names."""
    (count,) = struct.unpack_from("<I", container, 28)
    found = {}
    for offset in struct.unpack_from(f"<{count}I", container, 32):
        name, size = struct.unpack_from("<4sI", container, offset)
        found[name.decode("latin-1")] = container[offset + 8 : offset + 8 + size]
    return found


class Msdx:
    def __init__(self, timeout: float = 120) -> None:
        self._timeout = timeout
        self._host: subprocess.Popen[bytes] | None = None
        self._scratch = tempfile.TemporaryDirectory(prefix="msdx-")

    def validate(self, path: File, check_hash: bool = True) -> Reply:
        """`output` is the container as the validator signs it."""
        reply = self._call("validate", path)
        if reply.ok and check_hash and reply.output[HASH] != Path(path).read_bytes()[HASH]:
            return Reply(False, "valid, but the container hash is not the validator's", output=reply.output)
        return reply

    def disasm(self, path: File) -> Reply:
        is_dxbc = {"SHDR", "SHEX"} & parts(Path(path).read_bytes()).keys()
        reply = self._call("disasm-dxbc" if is_dxbc else "disasm-dxil", path)
        reply.output = reply.output.rstrip(b"\0")
        return reply

    def assemble(self, path: File) -> Reply:
        return self._call("assemble", path)

    def dxc(self, path: File, *args: str) -> Reply:
        return self._call("dxc", path, *args)

    def fxc(self, path: File, profile: str, entry: str, flags: int | str = 0, *defines: str) -> Reply:
        return self._call("fxc", path, profile, entry, str(flags), *defines)

    def close(self) -> None:
        if self._host:
            self._host.kill()
            self._host.communicate()
            self._host = None

    def _start(self) -> subprocess.Popen[bytes]:
        host, dlls = REF / "runners/msdx.exe", REF / "webgpu/package/dist/win32-x64"
        if not host.exists():
            raise FileNotFoundError(f"{host} is not installed; run tests/reference/setup")
        env = os.environ | {
            "WINEPREFIX": str(REF / "msdx/wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "d3dcompiler_47=n;winedbg.exe=d",
        }
        wine = ["setarch", "--addr-no-randomize", "wine"]  # scripts/with-wine says why
        command = [*wine, host, dlls / "dxcompiler.dll", dlls / "d3dcompiler_47.dll"]
        return subprocess.Popen(
            command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )

    def _call(self, verb: str, path: File, *args: str) -> Reply:
        host = self._host = self._host or self._start()
        assert host.stdin and host.stdout
        out = Path(self._scratch.name, "out")
        out.unlink(missing_ok=True)
        host.stdin.write("\t".join([verb, str(Path(path).resolve()), str(out), *args]).encode() + b"\n")
        host.stdin.flush()
        answered = select.select([host.stdout], [], [], self._timeout)[0]
        line = host.stdout.readline().decode(errors="replace") if answered else ""
        if line.count("\t") < 2:
            self.close()
            return Reply(False, f"Microsoft's {verb} {'crashed' if answered else 'timed out'}")
        status, microseconds, message = line.rstrip("\r\n").split("\t", 2)
        output = out.read_bytes() if out.exists() else b""
        return Reply(status == "ok", message.replace("\x1f", "\n").strip(), float(microseconds), output)
