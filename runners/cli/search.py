"""`mobjsim search`."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .demo import print_written, written_as_json
from .options import Assignments, Json, Run, Source, names_in, overrides_in
from .output import INTERRUPTED, cell, print_table, printable, say
from .verdicts import finish_json, finish_text

if TYPE_CHECKING:
    from ..searching.runs import Found

SHOWN_STEPS, SHOWN_VALUES = 40, 7
Values = Annotated[
    str | None, typer.Option(metavar="VALUES", help="A,B,C or FROM:TO[:STEP]. [default: what a player would use]")
]


def _values(name: str, text: str | None) -> Any:
    from ...scenarios.axes import is_range
    from ...sim.errors import InputError
    from ..searching.api import MOST_VALUES

    given: Any = overrides_in([f"{name}={text}"])[name] if text and text.strip() and "{" not in text else text
    if not is_range(given):
        return given
    first, last = given["from"], given["to"]
    step = given.get("step", 1 if last >= first else -1)
    if not (step and 0 <= (last - first) / step < MOST_VALUES):
        raise InputError(f"--{name} {text}: the step should lead from the first to the last in {MOST_VALUES:,} values.")
    return [round(first + step * number, 12) for number in range(int((last - first) / step + 1e-9) + 1)]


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
    want: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITION", help="Such as x=300, x=290:310, 'x<300', fell or goal_tic. All must hold."),
    ] = None,
    most: Annotated[str | None, typer.Option(metavar="COLUMN", help="Find the greatest of this.")] = None,
    least: Annotated[str | None, typer.Option(metavar="COLUMN", help="Find the least of this.")] = None,
    mobj: Annotated[str | None, typer.Option(metavar="NAME", help="Whose outcomes. [default: the player's]")] = None,
    forward: Values = None,
    side: Values = None,
    turn: Values = None,
    buttons: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="Any of use, jump, fire, walk and crouch; or none.")
    ] = None,
    method: Annotated[str, typer.Option(metavar="auto|exhaustive|guided", help="auto goes by the size.")] = "auto",
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="The time for each run. [default: 60, unless it is exhaustive]")
    ] = None,
    budget: Annotated[
        int | None, typer.Option(metavar="TICS", help="Simulate about so many tics for each run. This is repeatable.")
    ] = None,
    first: Annotated[bool, typer.Option("--first", help="Stop at the first input that fits.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="For a guided search's own random choices.")] = 0,
    workers: Annotated[int | None, typer.Option(metavar="N", help="[default: one for each core]")] = None,
    memory: Annotated[int, typer.Option(metavar="MIB", help="The most to keep states in.")] = 1024,
    runner: Annotated[str, typer.Option(metavar="auto|local|ray", help="Where a sweep's runs go.")] = "auto",
    address: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="A Ray cluster for a sweep's runs.")] = None,
    assignments: Assignments = None,
    run: Run = None,
    demo: Annotated[Path | None, typer.Option(metavar="OUT.lmp", help="Write the first answer as a demo.")] = None,
    as_json: Json = False,
) -> None:
    """Find a player's input that gives a wanted outcome, or the most or least of one."""
    from ...sim.errors import listing
    from ..execution.choices import Choices
    from ..searching.api import check_demo_can_be_written, request_of, search_runs, write_answer
    from ..sources import open_study

    request = request_of(
        tics,
        **{"most": most, "least": least, "want": want or [], "mobj": mobj, "method": method, "seconds": seconds},
        **{"budget": budget, "first": first, "seed": seed, "workers": workers, "memory": memory},
        buttons=[name for name in names_in(buttons) if name != "none"] if buttons else None,
        sticks={name: _values(name, text) for name, text in (("forward", forward), ("side", side), ("turn", turn))},
    )
    study, choices = open_study(scenario, overrides_in(assignments), run), Choices(None, runner, workers, address)
    if demo:
        check_demo_can_be_written(study, demo)
    with _progress_line() as show:
        answers = search_runs(study, request, choices, show)

    summary, found = _summary(answers, study.runs), next((one for one in answers if one.found), None)
    caveats = [caveat for answer in answers for caveat in answer.caveats]
    if summary["interrupted"]:
        caveats.append(
            f"The search was interrupted, with {study.runs - len(answers):,} runs not begun."
            if len(answers) < study.runs
            else "The search was interrupted."
        )
    if not as_json:
        wishes = [*(want or []), *([f"the most {most}"] * bool(most)), *([f"the least {least}"] * bool(least))]
        _print_answers(f"{mobj or answers[0]._player}: {listing(wishes)}", answers)
        if study.runs == 1:
            _print_details(answers[0])
    if demo and found:
        written = write_answer(study, found, demo)
        summary, caveats = summary | written_as_json(written), caveats + written.caveats
        if not as_json:
            print_written(written)
    elif demo:
        caveats.append(f"Nothing was found, so {demo} was not written.")
    if as_json:
        finish_json(summary, list(dict.fromkeys(caveats)))
    else:
        finish_text(list(dict.fromkeys(caveats)))
    if summary["interrupted"]:
        raise typer.Exit(INTERRUPTED)
