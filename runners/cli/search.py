"""`mobjsim search`."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .demo import add_demo
from .options import (
    Address,
    AnswerDemo,
    Assignments,
    Json,
    Least,
    Most,
    Run,
    Runner,
    Source,
    Want,
    Workers,
    names_in,
    overrides_in,
)
from .output import INTERRUPTED, cell, finish, print_table, printable, say

if TYPE_CHECKING:
    from ..searching.runs import Found

SHOWN_STEPS, SHOWN_VALUES = 40, 7
Values = Annotated[
    str | None,
    typer.Option(metavar="VALUES", help="The values to try: A,B,C or FROM:TO[:STEP]. [default: the usual keys]"),
]


def _values(name: str, text: str | None) -> Any:
    """Parses --forward, --side or --turn. A range is counted as one of a sweep is, and may also fall."""
    import numpy as np

    from ...scenarios.axes import is_range, read_axis
    from ...sim.errors import InputError, SettingError
    from ..searching.api import MOST_VALUES

    if not (text and text.strip()) or "{" in text:
        return text
    if not is_range(given := overrides_in([f"{name}={text}"], f"--{name}")[name]):
        return given
    try:
        axis = read_axis(name, {"step": 1 if given["to"] >= given["from"] else -1} | given)
    except SettingError as error:
        raise InputError(f"--{name} {text}: {error.problem}") from None
    return axis.at(np.arange(min(axis.size, MOST_VALUES + 1))).data


@contextlib.contextmanager
def _progress_line() -> Iterator[Callable[[str], None]]:
    """Text that ends in a new line is a note, and stays. The rest is shown only on a terminal."""
    from rich.console import Console
    from rich.text import Text

    status = Console(stderr=True).status("Starting") if sys.stderr.isatty() else None
    notes = set()

    def show(text: str) -> None:
        if text.endswith("\n") and not notes:
            notes.add(text)
            say(text.rstrip())
        elif status:
            status.update(Text(text.rstrip()))

    with status or contextlib.nullcontext():
        yield show


def _as_json(answer: "Found") -> dict[str, Any]:
    return {name: value for name, value in vars(answer).items() if not name.startswith("_")}


def _exactly(value: Any) -> str:
    """Gives enough digits to tell one step of 16.16 from the next."""
    return f"{value:.11g}" if isinstance(value, float) else cell(value)


def _verdict(answer: "Found") -> str:
    if answer.found:
        return "best" if answer.proved else "found"
    return "impossible" if answer.proved else "not found"


def _count_text(count: int | None) -> str:
    return "over 1e300" if count is None else f"{count:,}" if count < 10**18 else f"{count:.3g}"


def _print_answers(title: str, answers: "list[Found]") -> None:
    cases = list(dict.fromkeys(key for answer in answers for key in answer.case))
    columns, rows = answers[0]._columns, []
    for answer in answers:
        tics = None if answer.input is None else sum(step["tics"] for step in answer.input)
        values = [_exactly((answer.outcome or {}).get(name)) for name in columns]
        covered = [answer.method, _count_text(answer.sequences), *([answer.run] if cases else [])]
        rows.append([*(answer.case.get(key) for key in cases), _verdict(answer), tics, *values, *covered])
    print_table([*cases, "verdict", "tics", *columns, "method", "sequences", *(["run"] if cases else [])], rows, title)


def _print_input(steps: list[dict[str, Any]]) -> None:
    if len(steps) > SHOWN_STEPS:
        print(f"The input has {len(steps):,} steps. See them with --json, or watch them with --demo.")
        return
    lines = (", ".join(f"{key} = {json.dumps(value)}" for key, value in step.items()) for step in steps)
    print("\n".join(["input = [", *(f"  {{ {line} }}," for line in lines), "]"]) if steps else "input = []")


def _print_details(answer: "Found") -> None:
    def listed(values: list[Any]) -> str:
        is_long = len(values) > SHOWN_VALUES
        return f"{len(values):,} from {values[0]} to {values[-1]}" if is_long else ",".join(map(str, values))

    print(f"Commands: {'; '.join(f'{name} {listed(values)}' for name, values in answer.commands.items() if values)}.")
    if answer.nearest:
        outcome = ", ".join(f"{name} = {_exactly(answer.nearest['outcome'][name])}" for name in answer._columns)
        print(printable(f"The nearest has {outcome}:"))
    if (steps := answer.nearest["input"] if answer.nearest else answer.input) is not None:
        _print_input(steps)


def _summary(answers: "list[Found]", runs: int) -> dict[str, Any]:
    """For a sweep, the top level has the first answer that was found, and says what holds of all the runs together."""
    if runs == 1:
        return _as_json(answers[0])
    counts = [answer.sequences for answer in answers]
    return _as_json(next((one for one in answers if one.found), answers[0])) | {
        "proved": len(answers) == runs and all(answer.proved for answer in answers),
        "sequences": None if None in counts else sum(count or 0 for count in counts),
        "interrupted": any(answer.interrupted for answer in answers),
        "answers": list(map(_as_json, answers)),
    }


def command(
    scenario: Source,
    tics: Annotated[int, typer.Option(metavar="N", help="The most tics of input to add after the scenario's end.")],
    want: Want = None,
    most: Most = None,
    least: Least = None,
    mobj: Annotated[str | None, typer.Option(metavar="NAME", help="The mobj to judge. [default: the player]")] = None,
    forward: Values = None,
    side: Values = None,
    turn: Values = None,
    buttons: Annotated[
        list[str] | None,
        typer.Option(metavar="NAMES", help="The buttons to try: use, jump, fire, walk, crouch or none."),
    ] = None,
    method: Annotated[
        str, typer.Option(metavar="auto|exhaustive|guided", help="auto is exhaustive if that fits in the time.")
    ] = "auto",
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="The time for each run. [default: 60, or no limit with --budget or exhaustive]"),
    ] = None,
    budget: Annotated[
        int | None,
        typer.Option(metavar="TICS", help="Stop after about this many simulated tics, for a repeatable answer."),
    ] = None,
    first: Annotated[bool, typer.Option("--first", help="Stop at the first input that fits.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of a guided search's random moves.")] = 0,
    workers: Workers = None,
    memory: Annotated[int, typer.Option(metavar="MIB", help="The most memory for saved states.")] = 1024,
    runner: Runner = "auto",
    address: Address = None,
    assignments: Assignments = None,
    run: Run = None,
    demo: AnswerDemo = None,
    as_json: Json = False,
) -> None:
    """Find a player's input that gives a wanted outcome, or the most or least of one."""
    from ..common.objective import Wish
    from ..engines.export_demo import check_demo
    from ..execution.choices import Choices
    from ..searching.api import request_of, search_runs, write_answer
    from ..sources import open_with_origin

    choices = Choices(None, runner, workers, address)
    request = request_of(
        tics,
        Wish(want or [], most, least),
        mobj=mobj,
        buttons=[name for name in names_in(buttons) if name != "none"] if buttons else None,
        method=method,
        seconds=seconds,
        budget=budget,
        first=first,
        seed=seed,
        workers=workers,
        memory=memory,
        sticks={name: _values(name, text) for name, text in (("forward", forward), ("side", side), ("turn", turn))},
    )
    study, origin = open_with_origin(scenario, overrides_in(assignments), run)
    if demo:
        check_demo(study, demo)
    with _progress_line() as show:
        answers = search_runs(study, request, choices, show)

    found = next((one for one in answers if one.found), None)
    if origin:  # A run that was chosen from a sweep keeps its number, as it does in the other commands.
        answers = [replace(answers[0], run=origin.run, case=origin.sweep.values_of(origin.run))]
    summary, caveats = _summary(answers, study.runs), [caveat for answer in answers for caveat in answer.caveats]
    if summary["interrupted"]:
        not_begun = study.runs - len(answers)
        caveats.append(f"The search was interrupted{f', with {not_begun:,} runs not begun' * bool(not_begun)}.")
    if not as_json:
        _print_answers(f"{mobj or answers[0]._player}: {request.wish}", answers)
        if study.runs == 1:
            _print_details(answers[0])
    if demo:
        add_demo(summary, caveats, demo, found and write_answer(study, found, demo), as_json)
    finish(summary, caveats, as_json)
    if summary["interrupted"]:
        raise typer.Exit(INTERRUPTED)
