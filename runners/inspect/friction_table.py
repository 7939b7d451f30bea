"""The reference table: what a friction line of each length does in each port."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...scenarios.checked_scenario import CheckedScenario
from ...scenarios.files import InputFiles
from ...sim.doom.api import ALL_TICS, PORTS, RUNNER, friction_of_lines, has_friction_lines
from ...sim.errors import InputError
from ..execution.blocks import Job, outcomes_of

MOST_ROWS = 100_000
_SOURCE = "table"  # of a scenario that the user never sees


@dataclass(frozen=True)
class LineEffect:
    port: str
    length: int
    friction: int  # 16.16
    move_factor: int
    top_speed: float
    slide: float | None
    ignored: str | None  # the options that were set, but that the port lacks


def ports_with_friction_lines() -> list[str]:
    return [name for name, port in PORTS.items() if has_friction_lines(port)]


def line_effects(port: str, overrides: dict[str, Any], *, lenient: bool) -> list[LineEffect]:
    """`overrides` give `floor.length`."""
    document = {"port": port, "tics": ALL_TICS, "mobjs": {"runner": RUNNER}}
    try:
        study = CheckedScenario(document, overrides, _SOURCE, InputFiles(Path.cwd()), lenient=lenient)
    except InputError as error:
        problem = str(error).removeprefix(f"{_SOURCE}: ")
        raise InputError(re.sub(r"^(sweep\.)?floor\.length", "--lengths", problem)) from None
    if set(study.swept_keys) - {"floor.length"} or study.runs > MOST_ROWS:
        raise InputError(f"only --lengths can be swept, over at most {MOST_ROWS:,} values. Use mobjsim run.")
    rows = outcomes_of(Job(study), range(study.runs)).to_pylist()
    name = rows[0]["port"]
    lengths = [row["floor.length"] for row in rows] if study.swept_keys else [study.settings().floor.length]
    return [
        LineEffect(name, length, friction, factor, row["top_speed"], row["coast_distance"], row["ignored"])
        for row, length, (friction, factor) in zip(rows, lengths, friction_of_lines(PORTS[name], lengths), strict=True)
    ]
