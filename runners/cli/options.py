"""The arguments and options that several commands share."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from ...results import Results
    from ...scenarios.checked_scenario import CheckedScenario
    from ...sim.doom.api import Port

Source = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A TOML file, the name of a bundled scenario, or a result folder.")
]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Fix a setting, or sweep it over A,B,C or FROM:TO[:STEP]."),
]
PortOptions = Annotated[
    list[str] | None, typer.Option("--set", metavar="options.NAME=VALUE", help="Fix one of the ports' options.")
]
MoreKeys = Annotated[list[str] | None, typer.Argument(metavar="KEY", hidden=True)]  # as in --vary A B
Run = Annotated[int | None, typer.Option("--run", metavar="N", help="Take only this run of the sweep.")]
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A result folder.")]
Where = Annotated[str | None, typer.Option(metavar="SQL", help="A condition, such as 'floor.length > 100'.")]
Mobjs = Annotated[list[str] | None, typer.Option("--mobj", metavar="NAMES", help="Only these mobjs or crowds.")]
Partial = Annotated[bool, typer.Option("--partial", help="Read an unfinished folder.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, and not text.")]
Vector = Annotated[bool, typer.Option(help="Use SIMD and the other short cuts. The rows are the same without them.")]
Player = Annotated[
    str | None, typer.Option("--mobj", metavar="NAME", help="The player to follow. [default: the first]")
]
Iwad = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="The IWAD, by its path or its name. [default: one that is found]"),
]

Runner = Annotated[str, typer.Option(metavar="auto|local|ray", help="Where to run. auto starts Ray if it will pay.")]
Workers = Annotated[int | None, typer.Option(metavar="N", help="The most cores to use. [default: all cores]")]
Address = Annotated[str | None, typer.Option(metavar="HOST:PORT", help="Run on this Ray cluster.")]

Want = Annotated[
    list[str] | None,
    typer.Option(metavar="CONDITION", help="A condition to meet, such as x=290:310, 'x<300', fell or goal_tic."),
]
Most = Annotated[str | None, typer.Option(metavar="COLUMN", help="Maximise this column.")]
Least = Annotated[str | None, typer.Option(metavar="COLUMN", help="Minimise this column.")]
AnswerDemo = Annotated[Path | None, typer.Option(metavar="FILE.lmp", help="Write the first answer as a demo.")]


def names_in(given: list[str] | None) -> list[str]:
    """An option may be repeated, or hold a list with commas."""
    return [name.strip() for names in given or [] for name in names.split(",") if name.strip()]


def opened(folder: Path, partial: bool) -> "Results":
    from ...results import open_results

    return open_results(folder, partial=partial)


def overrides_in(assignments: list[str] | None, option: str = "--set") -> dict[str, Any]:
    from ...scenarios.overrides import parse_assignments

    return parse_assignments(assignments or [], option)


def varied_in(given: list[str]) -> dict[str, Any]:
    """Parses --vary. A key that is given without values has None."""
    varied: dict[str, Any] = {}
    for text in given:
        varied |= overrides_in([text], "--vary") if "=" in text else dict.fromkeys(names_in([text]))
    return varied


def at_most_workers(workers: int | None) -> AbstractContextManager[None]:
    """Applies --workers to a command that runs only in this process."""
    from ...sim.batch.threads import at_most_threads
    from ..execution.choices import Choices

    return at_most_threads(Choices(workers=workers).workers)


def only_options(assignments: list[str] | None) -> dict[str, Any]:
    """Parses --set for a command that makes its own scenarios, where only the ports' options can be set."""
    from ...sim.errors import InputError

    overrides = overrides_in(assignments)
    if others := [key for key in overrides if not key.startswith("options.")]:
        raise InputError(f"--set {others[0]}: only options can be set here, such as options.variable_friction=false.")
    return overrides


def ports_named(names: list[str]) -> "list[Port]":
    """Parses --ports for a command that takes only ports of the Doom engine."""
    from ...sim.doom.api import port_named
    from ...sim.errors import InputError

    try:
        return list(map(port_named, names))
    except InputError as error:
        raise InputError(f"--ports: {error}") from None


def single_run(source: str, assignments: list[str] | None, run: int | None, what: str) -> "CheckedScenario":
    """Gives the scenario's only run, or the one that --run chose. `what` is the thing that needs exactly one."""
    from ...sim.errors import InputError
    from ..sources import open_study

    study = open_study(source, overrides_in(assignments), run)
    if study.runs > 1:
        raise InputError(
            f"{source}: it has {study.runs:,} runs, and {what} needs exactly one. Choose it with --run or --set."
        )
    return study if run is not None else study.only(0)
