"""Runs jobs on the CPU: DXIL and DXBC through Direct3D 12, WGSL through Dawn."""

import json
import os
import select
import struct
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Self

from .jobs import Json, complete
from .linkage import check_linkage
from .lowering import lower
from .msdx import REF, Msdx, parts
from .records import STAGES, job_records, record, result_of, semantic_of

PREFIX = REF / "d3d12"
RUNNER = REF / "runners/d3d12"


class _Runner:
    """One child process that serves many jobs, started again after a crash or a time-out. Not thread-safe.

    `log` holds what the child wrote to stderr during the last job.
    """

    def __init__(self, command: list[str | Path], environment: dict[str, str], timeout: float) -> None:
        if not RUNNER.exists():
            raise FileNotFoundError(f"{PREFIX} is not installed; run tests/reference/setup")
        driver = str(PREFIX / "vulkan/share/vulkan/icd.d/lvp_icd.x86_64.json")
        self.timeout = timeout
        self.log = ""
        self._command = command
        self._environment = (
            {"MESA_SHADER_CACHE_DISABLE": "true"}
            | environment
            | dict(os.environ)
            | {"VK_DRIVER_FILES": driver, "LD_LIBRARY_PATH": str(PREFIX / "vulkan/lib")}
        )
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline = 0.0

    def run(self, job: Json) -> Json:
        """The job's outputs, or {"error": text}."""
        try:
            job = complete(job)
            request = self._request(job)
        except (KeyError, ValueError, TypeError, OSError, struct.error) as error:
            return {"error": f"refused: {type(error).__name__}: {error}"}
        self._deadline = time.monotonic() + self.timeout
        process = self._start()
        try:
            self._send(struct.pack("<I", len(request)) + request)
            result = self._response(job)
        except TimeoutError:
            result = {"error": f"timeout: no answer in {self.timeout:g} s"}
            process.kill()
            process.wait()
        except (EOFError, BrokenPipeError):
            result = {"error": f"crash: the runner ended with status {process.wait()}"}
        except BaseException:
            self._stop()
            raise
        self._stderr.seek(0)
        self.log = self._stderr.read().decode(errors="replace")
        self._stderr.seek(0)
        self._stderr.truncate()
        return {"error": f"{result['error']}\n{self.log[-4000:]}".strip()} if "error" in result else result

    @property
    def pid(self) -> int:
        return self._start().pid

    def close(self) -> None:
        self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _request(self, job: Json) -> bytes:
        raise NotImplementedError

    def _response(self, job: Json) -> Json:
        raise NotImplementedError

    def _start(self) -> subprocess.Popen[bytes]:
        if self._process and self._process.poll() is None:
            return self._process
        self._stop()
        self._stderr = tempfile.TemporaryFile(buffering=0)
        self._process = subprocess.Popen(
            self._command,
            env=self._environment,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
        )
        assert self._process.stdin and self._process.stdout
        self._to_child, self._from_child = self._process.stdin.fileno(), self._process.stdout.fileno()
        os.set_blocking(self._to_child, False)
        return self._process

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
            with self._process, self._stderr:
                self._process = None

    def _wait(self, reading: list[int], writing: list[int]) -> None:
        if not any(select.select(reading, writing, [], max(self._deadline - time.monotonic(), 0))):
            raise TimeoutError

    def _send(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            self._wait([], [self._to_child])
            rest = rest[os.write(self._to_child, rest) :]

    def _read(self, size: int) -> bytes:
        data = bytearray()
        while len(data) < size:
            self._wait([self._from_child], [])
            if not (chunk := os.read(self._from_child, min(size - len(data), 1 << 20))):
                raise EOFError
            data += chunk
        return bytes(data)

    def _receive(self) -> bytes:
        return self._read(int.from_bytes(self._read(4), "little"))


class D3D12(_Runner):
    """Runs a job's "shaders", DXIL or DXBC containers, on vkd3d and lavapipe.

    `lowered` lists the stages of the last job that went through lowering.py; `lowering=False` forbids that.
    """

    def __init__(self, timeout: float = 60, lowering: bool = True) -> None:
        self.lowered: list[str] = []
        self._msdx = Msdx(timeout) if lowering else None
        libraries = PREFIX / "vkd3d/usr/lib/x86_64-linux-gnu"
        command = [libraries / "ld-linux-x86-64.so.2", "--library-path", f"{libraries}:{PREFIX}/vulkan/lib", RUNNER]
        # Without virtual_heaps, setting up vkd3d's descriptor layouts takes most of a job's time.
        environment = {"VKD3D_CONFIG": "virtual_heaps", "VKD3D_DEBUG": "warn", "VKD3D_SHADER_DEBUG": "warn"}
        super().__init__(command, environment, timeout)

    def close(self) -> None:
        super().close()
        if self._msdx:
            self._msdx.close()

    def _lower(self, path: str, container: bytes) -> bytes | None:
        if not self._msdx or "DXIL" not in parts(container):
            return None
        listing = self._msdx.disasm(path)
        if not listing.ok or (text := lower(listing.output.decode())) is None:
            return None
        # vkd3d never sees the original, so Microsoft's validator checks it and its hash.
        if not (verdict := self._msdx.validate(path)).ok:
            raise ValueError(f"{path}: {verdict.message}")
        with tempfile.NamedTemporaryFile("w", suffix=".ll") as file:
            file.write(text)
            file.flush()
            assembled = self._msdx.assemble(file.name)
        if not assembled.ok:
            raise ValueError(f"lowering.py wrote bad text for {path}: {assembled.message}")
        return assembled.output

    def _request(self, job: Json) -> bytes:
        self.lowered = []
        first_stage = "compute" if "dispatch" in job else "vertex"
        if first_stage not in job["shaders"]:
            raise ValueError(f"no {first_stage} shader")
        containers = {stage: Path(path).read_bytes() for stage, path in job["shaders"].items()}
        if "draw" in job:
            check_linkage(
                containers, {semantic_of(a) for buffer in job["vertex_buffers"] for a in buffer["attributes"]}
            )
        shaders = []
        for stage, container in containers.items():
            if lowered := self._lower(job["shaders"][stage], container):
                self.lowered.append(stage)
            shaders.append(record("shader", "2I", STAGES[stage], bool(lowered), data=lowered or container))
        return b"".join([*shaders, *job_records(job)])

    def _response(self, job: Json) -> Json:
        outputs = list(iter(self._receive, b""))
        error = self._receive().decode()
        return {"error": error} if error else result_of(job, iter(outputs))


class WebGPU(_Runner):
    """Runs a job's "wgsl" on Dawn and lavapipe."""

    def __init__(self, timeout: float = 60) -> None:
        package = REF / "webgpu/package/index.js"
        if not package.exists():
            raise FileNotFoundError(f"{package} is not installed; run tests/reference/setup")
        super().__init__(["node", Path(__file__).with_name("dawn_runner.mjs"), package], {}, timeout)

    def _request(self, job: Json) -> bytes:
        return json.dumps(job | {"wgsl": job["wgsl"], "shaders": None}, allow_nan=False).encode()

    def _response(self, job: Json) -> Json:
        return json.loads(self._receive())
