"""`mobjsim report` and `mobjsim plot`."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Folder, Json, Mobjs, Partial, Where, names_in, opened
from .output import print_json, print_wrote, say

if TYPE_CHECKING:
    from ...results.figures.paths import Outliner

Outcomes = Annotated[
    list[str] | None, typer.Option(metavar="COLUMNS", help="The outcomes to show. [default: some that vary]")
]


def _outliner(folder: Path) -> "Outliner":
    import numpy as np

    from ...scenarios.checked_scenario import CheckedScenario
    from ...sim.errors import InputError
    from ..sources import study_of_folder

    @functools.cache
    def study() -> CheckedScenario | None:
        try:
            return study_of_folder(folder, {})
        except InputError as error:
            return say(f"Warning: the paths are drawn without the map. {error}")

    def outline_of(run: int) -> np.ndarray:
        if not (found := study()):
            return np.zeros((0, 4))
        model, settings = found.validated(found.values_of(run))
        return model.outline(settings, found.files)

    return outline_of


def _announce(out: Path, titles: list[str], as_json: bool) -> None:
    if as_json:
        print_json({"out": str(out), "figures": titles})
    else:
        print_wrote(f"{out}, with {titles[0] if len(titles) == 1 else f'{len(titles)} figures'}")


def report(
    folder: Folder,
    out: Annotated[Path | None, typer.Option(metavar="FILE.html", help="The page. [default: DIR/report.html]")] = None,
    where: Where = None,
    columns: Outcomes = None,
    mobjs: Mobjs = None,
    partial: Partial = False,
    as_json: Json = False,
) -> None:
    """Write one self-contained page of a folder's figures."""
    from ...results.figures.choosing import gallery
    from ...results.figures.page import page
    from ...results.outputs import check_output

    results, out = opened(folder, partial), out or folder / "report.html"
    check_output(out, (".html", ".htm"))
    with gallery(results, _outliner(folder), where, names_in(columns), names_in(mobjs)) as figures:
        html, titles = page(figures)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(html, "utf-8", "backslashreplace")
    _announce(out, titles, as_json)


def plot(
    folder: Folder,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="A .png or .svg. [default: DIR/plot.png]")] = None,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="KEYS", help="One swept key for curves, two for a heat map, or an on/off one for pairs."),
    ] = None,
    paths: Annotated[bool, typer.Option("--paths", help="Draw the trace over the map.")] = False,
    where: Where = None,
    columns: Outcomes = None,
    mobjs: Mobjs = None,
    partial: Partial = False,
    as_json: Json = False,
) -> None:
    """Draw one figure of a folder, as PNG or SVG."""
    from ...results.figures.canvas import FORMATS, save
    from ...results.figures.choosing import gallery
    from ...results.outputs import check_output
    from ...sim.errors import InputError

    results, out = opened(folder, partial), out or folder / "plot.png"
    check_output(out, FORMATS)
    if by and paths:
        raise InputError("give either --by or --paths, not both.")
    with gallery(results, _outliner(folder), where, names_in(columns), names_in(mobjs)) as figures:
        if not (chart := next(figures.paths() if paths else figures.by(names_in(by)), None)):
            raise InputError(f"{folder}: there is nothing to draw, since no outcome varies with such a swept key.")
        save(chart.figure, out)
    _announce(out, [chart.title], as_json)
