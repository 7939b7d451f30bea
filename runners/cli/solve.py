"""`mobjsim solve`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .demo import print_written, written_as_json
from .options import Assignments, Json, MoreKeys, Source, names_in, overrides_in
from .output import cell, print_table, span_text
from .verdicts import finish_json, finish_text

if TYPE_CHECKING:
    from ...scenarios.checked_scenario import CheckedScenario
    from ..solve.solver import Solution

SHOWN_ANSWERS = 20


def _study_and_unknowns(scenario: str, assignments: list[str], vary: list[str]) -> "tuple[CheckedScenario, list[str]]":
    from ...scenarios.keys import normal
    from ...sim.errors import InputError, nearest
    from ..solve.solver import fine_steps, usual_unknowns
    from ..sources import open_study

    overrides = overrides_in([*assignments, *(one for one in vary if "=" in one)])
    study = open_study(scenario, overrides)
    unknowns = [normal(key) for key in names_in([one.partition("=")[0] for one in vary])] or usual_unknowns(study)
    for key in unknowns:
        if key not in study.swept_keys:
            advice = nearest(key, study.swept_keys) or f"Give it values, such as --vary {key}=1:100."
            raise InputError(f"--vary {key}: it is not swept. {advice}")
    if not unknowns:
        raise InputError(f"{scenario}: it sweeps nothing. Say what to solve for, such as --vary floor.length=1:255.")
    steps = fine_steps(study, unknowns)
    return open_study(scenario, overrides | steps) if steps else study, unknowns


def _in_full(value: Any) -> str:
    """Gives a setting with enough digits to be typed in again."""
    return f"{value:.12g}" if isinstance(value, float) else cell(value)


def _print_solution(title: str, solution: "Solution", study: "CheckedScenario") -> None:
    answers = solution.answers
    cases = list(dict.fromkeys(key for answer in answers for key in answer.case))
    spans = list(dict.fromkeys(key for answer in answers for key in answer.spans))
    rows = [
        [
            *(answer.case.get(key) for key in cases),
            answer.verdict,
            *(span_text(answer.spans.get(key), _in_full if key in study.swept_keys else cell) for key in spans),
            answer.run,
        ]
        for answer in answers
    ]
    print_table([*cases, "verdict", *spans, "run"], rows, title)
    if solution.left_out:
        print(f"There are {solution.left_out:,} more answers. See them with --limit.")
    if solution.tried == study.runs:
        print(f"Tried all {study.runs:,} runs.")


def command(
    scenario: Source,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY...", help="A setting to find, as KEY, KEY=FROM:TO or KEY=A,B,C. [default: the swept numbers]"
        ),
    ] = None,
    more: MoreKeys = None,
    want: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITION", help="Such as x=300, x=290:310, 'x<300', fell or goal_tic. All must hold."),
    ] = None,
    most: Annotated[str | None, typer.Option(metavar="COLUMN", help="Find the greatest of this.")] = None,
    least: Annotated[str | None, typer.Option(metavar="COLUMN", help="Find the least of this.")] = None,
    mobj: Annotated[str | None, typer.Option(metavar="NAME", help="Whose outcomes. [default: the first's]")] = None,
    assignments: Assignments = None,
    runs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Try every run up to so many; past that, search.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most answers for each case.")] = SHOWN_ANSWERS,
    demo: Annotated[Path | None, typer.Option(metavar="FILE.lmp", help="Write the first answer as a demo.")] = None,
    as_json: Json = False,
) -> None:
    """Find the values of settings that give a wanted outcome, or the most or least of one."""
    from ...sim.errors import InputError, listing
    from ..engines.export_demo import check_demo, write_demo
    from ..solve.objective import Objective, read_condition
    from ..solve.outcomes import MobjOutcomes
    from ..solve.solver import solve, usual_runs

    if (most and least) or not (want or most or least):
        raise InputError("say what to find: with --want, with one of --most and --least, or with both.")
    study, unknowns = _study_and_unknowns(scenario, assignments or [], [*(vary or []), *(more or [])])
    if demo:
        check_demo(study, demo)
    outcomes = MobjOutcomes(study, mobj)
    objective = Objective([read_condition(text, outcomes.switches) for text in want or []], most, least)
    solution = solve(outcomes, objective, unknowns, runs or usual_runs(study), limit)
    if not as_json:
        wishes = [*(want or []), *([f"the most {most}"] * bool(most)), *([f"the least {least}"] * bool(least))]
        _print_solution(f"{outcomes.name}: {listing(wishes)}", solution, study)
    found = {"mobj": outcomes.name, "runs": study.runs, **asdict(solution)}
    caveats = solution.caveats
    if demo:
        if (run := next((one.run for one in solution.answers if one.run is not None), None)) is None:
            raise InputError(f"no run comes near, so {demo} was not written.")
        written = write_demo(study.only(run), demo, mobj)
        found, caveats = found | written_as_json(written), list(dict.fromkeys(caveats + written.caveats))
        if not as_json:
            print_written(written)
    if as_json:
        finish_json(found, caveats)
    else:
        finish_text(caveats)
