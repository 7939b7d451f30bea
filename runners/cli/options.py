"""The arguments and options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .output import say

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
Vector = Annotated[bool, typer.Option(help="Use the SIMD tier. The rows are the same without it.")]


def names_in(given: list[str] | None) -> list[str]:
    """An option may be repeated, or hold a list with commas."""
    return [name.strip() for names in given or [] for name in names.split(",") if name.strip()]


def opened(folder: Path, partial: bool) -> "Results":
    from ...results import open_results

    return open_results(folder, partial=partial)


def overrides_in(assignments: list[str] | None) -> dict[str, Any]:
    from ...scenarios.overrides import parse_assignments

    return parse_assignments(assignments or [])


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


def say_notes(*studies: "CheckedScenario") -> None:
    for note in dict.fromkeys(note for study in studies for note in study.notes):
        say(f"Note: {note}")


def chosen_study(source: str, assignments: list[str] | None, run: int | None = None) -> "CheckedScenario":
    from ..sources import open_study

    study = open_study(source, overrides_in(assignments), run)
    say_notes(study)
    return study


def single_run(source: str, assignments: list[str] | None, run: int | None, what: str) -> "CheckedScenario":
    """The caller gives the study's notes, among its caveats."""
    from ...sim.errors import InputError
    from ..sources import open_study

    study = open_study(source, overrides_in(assignments), run)
    if study.runs > 1:
        raise InputError(
            f"{source}: it has {study.runs:,} runs, and {what} needs exactly one. Choose it with --run or --set."
        )
    return study if run is not None else study.only(0)
