"""`mobjsim solve`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .demo import add_demo
from .options import (
    AnswerDemo,
    Assignments,
    Json,
    Least,
    MoreKeys,
    Most,
    Source,
    Want,
    Workers,
    at_most_workers,
    overrides_in,
    varied_in,
)
from .output import cell, finish, print_table, span_text

if TYPE_CHECKING:
    from ...scenarios.checked_scenario import CheckedScenario
    from ..solve.solver import Solution

SHOWN_ANSWERS = 20


def _study_and_unknowns(scenario: str, assignments: list[str], vary: list[str]) -> "tuple[CheckedScenario, list[str]]":
    from ...scenarios.keys import normal
    from ...sim.errors import InputError, nearest
    from ..solve.solver import fine_steps, usual_unknowns
    from ..sources import open_study

    varied = varied_in(vary)
    overrides = overrides_in(assignments) | {key: values for key, values in varied.items() if values is not None}
    study = open_study(scenario, overrides)
    unknowns = list(map(normal, varied)) or usual_unknowns(study)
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
    want: Want = None,
    most: Most = None,
    least: Least = None,
    mobj: Annotated[str | None, typer.Option(metavar="NAME", help="The mobj to judge. [default: the first]")] = None,
    assignments: Assignments = None,
    runs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The largest sweep that is tried in full.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most answers for each case.")] = SHOWN_ANSWERS,
    workers: Workers = None,
    demo: AnswerDemo = None,
    as_json: Json = False,
) -> None:
    """Find the values of settings that give a wanted outcome, or the most or least of one."""
    from ..common.objective import Wish
    from ..engines.export_demo import check_demo, write_demo
    from ..solve.outcomes import MobjOutcomes
    from ..solve.solver import solve, usual_runs

    wish = Wish(want or [], most, least)
    study, unknowns = _study_and_unknowns(scenario, assignments or [], [*(vary or []), *(more or [])])
    if demo:
        check_demo(study, demo)
    with at_most_workers(workers):
        outcomes = MobjOutcomes(study, mobj)
        solution = solve(outcomes, wish, unknowns, runs or usual_runs(study), limit)
    answer, caveats = {"mobj": outcomes.name, "runs": study.runs, **asdict(solution)}, list(solution.caveats)
    if not as_json:
        _print_solution(f"{outcomes.name}: {wish}", solution, study)
    if demo:
        run = next((one.run for one in solution.answers if one.run is not None), None)
        add_demo(answer, caveats, demo, None if run is None else write_demo(study.only(run), demo, mobj), as_json)
    finish(answer, caveats, as_json)
