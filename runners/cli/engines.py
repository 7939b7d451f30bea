"""`mobjsim verify` and `mobjsim demo`."""

import random
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import Assignments, Json, Run, Source, chosen_study, single_run
from .output import BAD_INPUT, DIFFERENT, print_json, print_table, print_wrote, say
from .partings import CONTEXT, parting_as_json, print_parting, settings_text

if TYPE_CHECKING:
    from ...scenarios.study import Study
    from ..engines.recording import Written
    from ..engines.staging import Staged
    from ..engines.verifying import Verdict

USUAL_SAMPLE, SHOWN_KEYS = 24, 4

Player = Annotated[str | None, typer.Option("--mobj", metavar="NAME", help="Which player. [default: the first]")]


def _say_what_is_left_out(*runs: "Staged") -> None:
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
    _say_what_is_left_out(written.staged)
    x, y = written.staged.stage.origin
    if x or y:
        say(f"Note: To hold the run, the map's origin is at x = {x}, y = {y} of the floor.")
    advice = f" To watch it:\n  {shlex.join(written.command)}" if written.command else ""
    print_wrote(f"{written.demo} and {written.wad}.{advice}")


def _unused_name(study: "Study") -> Path:
    """A demo that someone recorded cannot be made again, and may well be named after the scenario."""
    from ...sim.errors import InputError
    from ..engines.recording import map_beside

    path = Path(f"{study.name}.lmp")
    if taken := [one for one in (path, map_beside(path)) if one.exists()]:
        raise InputError(f"{taken[0]}: it exists already. Give --out {shlex.quote(str(path))} to replace it.")
    return path


def demo(
    scenario: Source,
    out: Annotated[Path | None, typer.Option(metavar="FILE.lmp", help="The demo. [default: SCENARIO.lmp]")] = None,
    assignments: Assignments = None,
    run: Run = None,
    player: Player = None,
    as_json: Json = False,
) -> None:
    """Write one run as a demo, with the map that it needs."""
    from ..engines.recording import write_demo

    study = single_run(scenario, assignments, run, "a demo")
    written = write_demo(study, out or _unused_name(study), player)
    if as_json:
        print_json(written_as_json(written))
    else:
        print_written(written)


def _sample(study: "Study", most: int) -> list[int]:
    return sorted(random.Random(0).sample(range(study.runs), min(most, study.runs)))


def _as_json(study: "Study", run: int, found: "Verdict | str") -> dict[str, Any]:
    row = {"run": run, "settings": study.values_of(run)}
    if isinstance(found, str):
        return row | {"same": None, "problem": found}
    row |= {
        "same": not found.parting,
        "port": found.staged.port,
        "engine": found.engine,
        "tics": len(found.staged.path),
    }
    return row | (parting_as_json(found.parting, ["mobjsim", found.engine]) if found.parting else {})


def _print_verdicts(study: "Study", verdicts: "dict[int, Verdict]", problems: dict[int, str]) -> None:
    rows = [
        [
            run,
            settings_text(study.values_of(run)) if 0 < len(study.swept_keys) <= SHOWN_KEYS else one.staged.port,
            one.engine,
            len(one.staged.path),
            f"parts at tic {one.parting.tic}" if one.parting else "same",
        ]
        for run, one in verdicts.items()
    ]
    print_table(["run", "settings", "engine", "tics", "verdict"], rows)
    for run, problem in problems.items():
        say(f"Run {run} could not be played: {problem}")
    if parted := [(one.parting, ["mobjsim", one.engine]) for one in verdicts.values() if one.parting]:
        print_parting(*parted[0])
    else:
        print(f"The player's x, y, z and angle are the same in all {sum(row[3] for row in rows):,} tics played.")


def verify(
    scenario: Source,
    assignments: Assignments = None,
    run: Run = None,
    sample: Annotated[int, typer.Option(min=1, metavar="N", help="The most runs of a sweep to play.")] = USUAL_SAMPLE,
    player: Player = None,
    engine: Annotated[str | None, typer.Option(metavar="PROGRAM", help="dsda-doom, if it is not found.")] = None,
    iwad: Annotated[Path | None, typer.Option(metavar="FILE", help="Its IWAD. [default: Freedoom's or Doom's]")] = None,
    as_json: Json = False,
) -> None:
    """Play the player's input in the real engine, and compare every tic. Exit status 1 if any differs."""
    from ...sim.errors import InputError
    from ..engines.verifying import Verifier

    study, verifier, verdicts, problems = chosen_study(scenario, assignments), Verifier(engine, iwad), {}, {}
    for number in _sample(study, sample) if run is None else [run]:
        chosen = study.only(number)
        try:
            staged = verifier.stage(chosen, player)
        except InputError as error:
            problems[number] = str(error)
        else:
            verdicts[number] = verifier.verify(staged, CONTEXT)
    if not verdicts:
        raise InputError(f"{scenario}: {next(iter(problems.values()))}")
    _say_what_is_left_out(*(one.staged for one in verdicts.values()))
    has_parted = any(one.parting for one in verdicts.values())
    if as_json:
        runs = [_as_json(study, number, found) for number, found in sorted((verdicts | problems).items())]
        print_json({"same": not (has_parted or problems), "runs": runs})
    else:
        _print_verdicts(study, verdicts, problems)
        if run is None and sample < study.runs:
            print(f"These are {sample} of its {study.runs:,} runs. Choose others with --sample or --run.")
    raise typer.Exit(DIFFERENT if has_parted else BAD_INPUT if problems else 0)
