"""Running a program, and measuring what it used.

The system never reports a child's peak memory as less than its parent's. So the program is started by a small process,
which is this module run as a script.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Usage:
    seconds: float  # by the clock
    cpu_seconds: float  # Windows does not report a child's, so there it equals `seconds`.
    peak_bytes: int | None
    output: str


def _run_and_report(command: Sequence[str]) -> int:
    start = time.perf_counter()
    status = subprocess.run(command, stdout=sys.stderr).returncode
    seconds = time.perf_counter() - start
    if sys.platform == "win32":
        print(json.dumps([seconds, seconds, None]))
    else:
        import resource

        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        unit = 1 if sys.platform == "darwin" else 1024
        print(json.dumps([seconds, used.ru_utime + used.ru_stime, used.ru_maxrss * unit]))
    return status


def measured(command: Sequence[str | Path], folder: Path, environment: Mapping[str, str] | None = None) -> Usage:
    variables = {**os.environ, **(environment or {})}
    done = subprocess.run(
        [sys.executable, "-I", __file__, *command], cwd=folder, env=variables, capture_output=True, errors="replace"
    )
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2]
        raise OSError(f"{Path(command[0]).name} failed: {last_line[-500:]}")
    seconds, cpu_seconds, peak_bytes = json.loads(done.stdout)
    return Usage(seconds, cpu_seconds, peak_bytes, done.stderr)


if __name__ == "__main__":
    sys.exit(_run_and_report(sys.argv[1:]))
