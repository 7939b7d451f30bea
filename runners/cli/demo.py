"""`mobjsim demo`."""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import Assignments, Json, Player, Run, Source, single_run
from .output import finish_json, finish_text, print_wrote

if TYPE_CHECKING:
    from ...scenarios.checked_scenario import CheckedScenario
    from ..engines.export_demo import Written


def _as_json(written: "Written") -> dict[str, Any]:
    run, files = written.run, {"demo": str(written.demo), "wad": str(written.wad), "command": written.command}
    return files | {"port": run.port, "tics": len(run.commands), "origin": run.map.origin}


def _typed(words: list[str]) -> str:
    """Quotes a command for the system's own shell."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _print_written(written: "Written") -> None:
    advice = f" To watch it:\n  {_typed(written.command)}" if written.command else ""
    print_wrote(f"{written.demo} and {written.wad}.{advice}")


def add_demo(answer: dict[str, Any], caveats: list[str], path: Path, written: "Written | None", as_json: bool) -> None:
    """Adds the outcome of --demo to the answer and the caveats of `solve` or `search`. Finding nothing is no error."""
    if written is None:
        caveats.append(f"Nothing was found, so {path} was not written.")
        return
    answer.update(_as_json(written))
    caveats.extend(written.caveats)
    if not as_json:
        _print_written(written)


def _unused_name(study: "CheckedScenario") -> Path:
    """A demo that someone recorded cannot be made again, and may well be named after the scenario."""
    from ...sim.errors import InputError

    path = Path(f"{study.name}.lmp")
    if os.path.lexists(path):
        raise InputError(f"{path}: it exists already. Give --out {_typed([str(path)])} to replace it.")
    return path


def command(
    scenario: Source,
    out: Annotated[Path | None, typer.Option(metavar="FILE.lmp", help="The demo. [default: SCENARIO.lmp]")] = None,
    assignments: Assignments = None,
    run: Run = None,
    player: Player = None,
    as_json: Json = False,
) -> None:
    """Write one run as a demo, with the map that it needs."""
    from ..engines.export_demo import write_demo

    study = single_run(scenario, assignments, run, "a demo")
    written = write_demo(study, out or _unused_name(study), player)
    if as_json:
        finish_json(_as_json(written), written.caveats)
    else:
        _print_written(written)
        finish_text(written.caveats)
