"""`mobjsim verify`."""

import random
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .demo import Player, say_what_is_left_out
from .divergence import CONTEXT, divergence_as_json, print_divergence, settings_text
from .options import Assignments, Json, Run, Source, chosen_study
from .output import BAD_INPUT, DIFFERENT, print_json, print_table, say

if TYPE_CHECKING:
    from ...scenarios.checked_scenario import CheckedScenario
    from ..engines.verifying import Verdict

USUAL_SAMPLE, SHOWN_KEYS = 24, 4


def _sample(study: "CheckedScenario", most: int) -> list[int]:
    return sorted(random.Random(0).sample(range(study.runs), min(most, study.runs)))


def _as_json(study: "CheckedScenario", run: int, found: "Verdict | str") -> dict[str, Any]:
    row = {"run": run, "settings": study.values_of(run)}
    if isinstance(found, str):
        return row | {"same": None, "problem": found}
    row |= {
        "same": not found.divergence,
        "port": found.staged.port,
        "engine": found.engine,
        "tics": len(found.staged.path),
    }
    return row | (divergence_as_json(found.divergence, ["mobjsim", found.engine]) if found.divergence else {})


def _print_verdicts(study: "CheckedScenario", verdicts: "dict[int, Verdict]", problems: dict[int, str]) -> None:
    rows = [
        [
            run,
            settings_text(study.values_of(run)) if 0 < len(study.swept_keys) <= SHOWN_KEYS else one.staged.port,
            one.engine,
            len(one.staged.path),
            f"parts at tic {one.divergence.tic}" if one.divergence else "same",
        ]
        for run, one in verdicts.items()
    ]
    print_table(["run", "settings", "engine", "tics", "verdict"], rows)
    for run, problem in problems.items():
        say(f"Run {run} could not be played: {problem}")
    if parted := [(one.divergence, ["mobjsim", one.engine]) for one in verdicts.values() if one.divergence]:
        print_divergence(*parted[0])
    else:
        print(f"The player's x, y, z and angle are the same in all {sum(row[3] for row in rows):,} tics played.")


def command(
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
    say_what_is_left_out(*(one.staged for one in verdicts.values()))
    has_parted = any(one.divergence for one in verdicts.values())
    if as_json:
        runs = [_as_json(study, number, found) for number, found in sorted((verdicts | problems).items())]
        print_json({"same": not (has_parted or problems), "runs": runs})
    else:
        _print_verdicts(study, verdicts, problems)
        if run is None and sample < study.runs:
            print(f"These are {sample} of its {study.runs:,} runs. Choose others with --sample or --run.")
    raise typer.Exit(DIFFERENT if has_parted else BAD_INPUT if problems else 0)
