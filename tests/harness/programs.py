"""Runs the programs that the build made, natively or under Wine."""

import contextlib
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SECONDS_PER_RUN = 120


class Program:
    def __init__(self, path, folder):
        windows_path = path.with_name(path.name + ".exe")
        self.is_for_windows = windows_path.exists()
        self.command = ["wine", windows_path] if self.is_for_windows else [path]
        self.folder = folder

    def __call__(self, *arguments, status=0, input=b"", **more):
        """Fails the test on another exit status; None takes any. `stdout` is bytes and `stderr` is text."""
        command = [str(word) for word in (*self.command, *arguments)]
        done = subprocess.run(
            command, cwd=self.folder, input=input, capture_output=True, timeout=SECONDS_PER_RUN, check=False, **more
        )
        done.stderr = done.stderr.decode(errors="replace").replace("\r\n", "\n")
        if status is not None and done.returncode != status:
            raise AssertionError(f"exit {done.returncode}, wanted {status}: {' '.join(command)}\n{done.stderr}")
        return done

    def on_terminal(self, *arguments, **more):
        """Returns the exit status, and all that the program showed."""
        screen, terminal = os.openpty()
        command = [*self.command, *arguments]
        with subprocess.Popen(command, cwd=self.folder, stdout=terminal, stderr=terminal, **more) as process:
            os.close(terminal)
            shown = b""
            with contextlib.suppress(OSError):  # how Linux tells that the program has closed the terminal
                while chunk := os.read(screen, 4096):
                    shown += chunk
        os.close(screen)
        return process.returncode, shown.decode()
