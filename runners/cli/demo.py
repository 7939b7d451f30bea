"""`mobjsim demo`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import Assignments, Json, Run, Source, single_run
from .output import print_json, print_wrote, say

if TYPE_CHECKING:
    from ...scenarios.checked_scenario import CheckedScenario
    from ..engines.export_demo import Written
    from ..engines.export_run import ExportedRun

Player = Annotated[str | None, typer.Option("--mobj", metavar="NAME", help="Which player. [default: the first]")]


def say_what_is_left_out(*runs: "ExportedRun") -> None:
    from ...sim.errors import listing

    if keys := dict.fromkeys(key for staged in runs for key in staged.left_out):
        say(f"Note: The engine is not given {listing(keys, 'or')}. The player's path is the same without.")
    for special in dict.fromkeys(special for staged in runs for special in staged.unsimulated):
        say(f"Warning: the run sets off {special}, which is not simulated, so the engine may go another way.")


def written_as_json(written: "Written") -> dict[str, Any]:
    staged = written.staged
    files = {"demo": str(written.demo), "wad": str(written.wad), "command": written.command}
    return files | {"port": staged.port, "tics": len(staged.commands), "origin": staged.stage.origin}


def print_written(written: "Written") -> None:
    say_what_is_left_out(written.staged)
    x, y = written.staged.stage.origin
    if x or y:
        say(f"Note: To hold the run, the map's origin is at x = {x}, y = {y} of the floor.")
    advice = f" To watch it:\n  {shlex.join(written.command)}" if written.command else ""
    print_wrote(f"{written.demo} and {written.wad}.{advice}")


def _unused_name(study: "CheckedScenario") -> Path:
    """A demo that someone recorded cannot be made again, and may well be named after the scenario."""
    from ...sim.errors import InputError
    from ..engines.export_demo import map_beside

    path = Path(f"{study.name}.lmp")
    if taken := [one for one in (path, map_beside(path)) if one.exists()]:
        raise InputError(f"{taken[0]}: it exists already. Give --out {shlex.quote(str(path))} to replace it.")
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
        print_json(written_as_json(written))
    else:
        print_written(written)
