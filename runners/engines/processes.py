"""Running a program, and measuring what it used."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Usage:
    seconds: float  # by the clock
    cpu_seconds: float  # on Windows, which does not report a child's, the same
    peak_bytes: int | None
    output: str


def measured(command: Sequence[str | Path], folder: Path, environment: Mapping[str, str] | None = None) -> Usage:
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        variables = {**os.environ, **(environment or {})}
        with subprocess.Popen(command, cwd=folder, env=variables, stdout=log, stderr=log) as process:
            if sys.platform == "win32":
                status, used = process.wait(), None
            else:
                _, status, used = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        log.seek(0)
        output = log.read()
    if status:
        raise OSError(f"{Path(command[0]).name} failed: {output[-500:].strip()}")
    if used is None:
        return Usage(seconds, seconds, None, output)
    return Usage(
        seconds, used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024), output
    )
