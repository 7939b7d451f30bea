"""`mobjsim verify`."""

import random
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...sim.errors import some_of
from .divergence import CONTEXT, divergence_as_json, print_divergence, settings_text
from .options import Assignments, Iwad, Json, Player, Run, Source, overrides_in
from .output import BAD_INPUT, DIFFERENT, finish_json, finish_text, print_table, printable

if TYPE_CHECKING:
    from ...scenarios.checked_scenario import CheckedScenario
    from ..engines.verifying import Verdict

USUAL_SAMPLE, SHOWN_KEYS = 24, 4


def _sample(study: "CheckedScenario", most: int) -> list[int]:
    return sorted(random.Random(0).sample(range(study.runs), min(most, study.runs)))


def _problem(verdict: "Verdict") -> str:
    return f"The engine's stand-in lacks what could change the run: {'; '.join(verdict.doubts)}."


def _as_json(study: "CheckedScenario", run: int, found: "Verdict | str") -> dict[str, Any]:
    row = {"run": run, "settings": study.values_of(run)}
    if isinstance(found, str):
        return row | {"same": None, "problem": found}
    row |= {"same": found.is_same, "port": found.run.port, "engine": found.engine, "tics": found.tics}
    row |= {"own_files": list(map(str, found.played.own_files)), "stand_ins": found.played.stand_ins}
    if found.divergence:
        return row | divergence_as_json(found.divergence, ["mobjsim", found.engine])
    return row | ({"problem": _problem(found)} if found.doubts else {})


def _word_for(verdict: "Verdict") -> str:
    if verdict.divergence:
        return f"diverges at tic {verdict.divergence.tic}"
    return "same" if verdict.is_same else "unconfirmed"


def _print_verdicts(study: "CheckedScenario", verdicts: "dict[int, Verdict]", problems: dict[int, str]) -> None:
    shows_settings = 0 < len(study.swept_keys) <= SHOWN_KEYS
    rows = [
        [
            run,
            settings_text(study.values_of(run)) if shows_settings else one.run.port,
            one.engine,
            one.tics,
            _word_for(one),
        ]
        for run, one in verdicts.items()
    ]
    print_table(["run", "settings", "engine", "tics", "verdict"], rows)
    if diverged := [(one.divergence, ["mobjsim", one.engine]) for one in verdicts.values() if one.divergence]:
        print_divergence(*diverged[0])
    elif not problems and all(one.is_same for one in verdicts.values()):
        print(f"The player's x, y, z and angle are the same in all {sum(row[3] for row in rows):,} tics played.")
    if files := dict.fromkeys(path.name for one in verdicts.values() for path in one.played.own_files):
        is_copied = any("map" in one.played.stand_ins and one.run.files for one in verdicts.values())
        sequel = ", and then a copy of the map as the scenario needs it" * is_copied
        print(printable(f"The engine was given {some_of(list(files))} unchanged{sequel}."))


def _caveats(
    study: "CheckedScenario", verdicts: "dict[int, Verdict]", problems: dict[int, str], is_sampled: bool
) -> list[str]:
    caveats = [caveat for one in verdicts.values() for caveat in one.run.caveats]
    caveats += [_problem(one) for one in verdicts.values() if one.is_same is None]
    caveats += [f"Run {run} could not be played: {problem}" for run, problem in problems.items()]
    if is_sampled:
        count = len(verdicts) + len(problems)
        caveats.append(f"These are {count} of its {study.runs:,} runs. Choose others with --sample or --run.")
    return caveats


def command(
    scenario: Source,
    assignments: Assignments = None,
    run: Run = None,
    sample: Annotated[int, typer.Option(min=1, metavar="N", help="The most runs of a sweep to play.")] = USUAL_SAMPLE,
    player: Player = None,
    engine: Annotated[str | None, typer.Option(metavar="PROGRAM", help="The path of dsda-doom.")] = None,
    iwad: Iwad = None,
    as_json: Json = False,
) -> None:
    """Play the player's input in the real engine, and compare every tic. Exit status 1 if any differs."""
    from ...sim.errors import InputError
    from ..engines.verifying import Verifier
    from ..sources import open_with_origin

    study, origin = open_with_origin(scenario, overrides_in(assignments), run)
    study, numbers = (origin.sweep, [origin.run]) if origin else (study, _sample(study, sample))
    verifier, verdicts, problems = Verifier(engine, Path(iwad) if iwad else None), {}, {}
    for number in numbers:
        chosen = study.only(number)
        try:
            exported = verifier.export(chosen, player)
        except InputError as error:
            problems[number] = str(error)
        else:
            verdicts[number] = verifier.verify(exported, CONTEXT)
    if not verdicts:
        raise InputError(f"{scenario}: {next(iter(problems.values()))}")
    caveats = _caveats(study, verdicts, problems, not origin and sample < study.runs)
    is_same = not problems and all(one.is_same for one in verdicts.values())
    if as_json:
        runs = [_as_json(study, number, found) for number, found in sorted((verdicts | problems).items())]
        finish_json({"same": is_same, "runs": runs}, caveats)
    else:
        _print_verdicts(study, verdicts, problems)
        finish_text(caveats)
    raise typer.Exit(0 if is_same else DIFFERENT if any(one.divergence for one in verdicts.values()) else BAD_INPUT)
