"""What every benchmark needs: a scratch folder, a warm cache, and a way to time the whole command."""

import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..engines.dsda import Dsda
from ..engines.processes import Usage, measured


@dataclass(frozen=True)
class Figure:
    """One row of the report. Rates are mobj-tics per CPU second, unless `note` says otherwise."""

    workload: str
    rate: float | None
    peer: str
    peer_rate: float | None  # None if the peer is missing
    peak_bytes: int | None = None
    note: str = ""

    @property
    def ratio(self) -> float | None:
        return self.rate / self.peer_rate if self.rate and self.peer_rate else None


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)


@dataclass(frozen=True)
class Harness:
    ONE_CORE = ("--runner", "local", "--workers", "1")

    folder: Path
    scale: float  # of every workload's size
    dsda: Dsda | None
    cache: Path | None = None  # By default the kernels are compiled afresh, into the folder.

    def scaled(self, size: int) -> int:
        return max(round(size * self.scale), 2)

    @property
    def out(self) -> Path:
        return self.folder / "out"

    def command(self, *arguments: str | Path) -> Usage:
        """Starts `mobjsim` as a user does."""
        cache = {"MOBJSIM_CACHE": str(self.cache or self.folder / "cache")}
        return measured([sys.executable, "-m", "mobjsim.runners.cli", *arguments], self.folder, cache)

    def run(self, scenario: dict[str, Any], *options: str, keeps_rows: bool = False) -> Usage:
        """Without options, it runs on one core. Rows that are kept are in `out` until the next run."""
        lines = (f"{key} = {_toml(value)}\n" for key, value in scenario.items())
        (self.folder / "workload.toml").write_text("".join(lines), "utf-8")
        shutil.rmtree(self.out, ignore_errors=True)
        usage = self.command("run", "workload.toml", "--out", self.out, *(options or self.ONE_CORE))
        if not keeps_rows:
            shutil.rmtree(self.out)
        return usage
