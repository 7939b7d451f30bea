"""`mobjsim report` and `mobjsim plot`."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Folder, Json, Mobjs, Partial, Where, names_in, opened
from .output import print_json, print_wrote, say_caveats

if TYPE_CHECKING:
    from ...results.figures.courses import Planner

Outcomes = Annotated[
    list[str] | None, typer.Option(metavar="COLUMNS", help="The outcomes to show. [default: some that vary]")
]


def planner(folder: Path) -> "Planner":
    import numpy as np

    from ...scenarios.checked_scenario import CheckedScenario
    from ...sim.errors import InputError
    from ...sim.model import Plan
    from ..sources import study_of_folder

    @functools.cache
    def study() -> CheckedScenario | None:
        try:
            return study_of_folder(folder, {})
        except InputError as error:
            return say_caveats([f"The figures are drawn without the map. {error}"])

    @functools.cache
    def plan_of(run: int) -> Plan | None:
        return (found := study()) and next(found.parts(np.array([run]))).plan

    return plan_of


def _checked(out: Path | None, default: Path, endings: Sequence[str]) -> Path:
    """Gives the file to write. The default replaces only a file that mobjsim wrote."""
    from ...results.outputs import check_output, check_unnamed

    if out is None:
        check_unnamed(default)
    check_output(out or default, endings)
    return out or default


def _announce(out: Path, titles: list[str], omissions: Sequence[str], caveats: list[str], as_json: bool) -> None:
    if as_json:
        print_json({"out": str(out), "figures": titles, "omissions": omissions, "caveats": caveats})
    else:
        print_wrote(f"{out}, with {titles[0] if len(titles) == 1 else f'{len(titles)} figures'}")
        say_caveats(caveats)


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
    from ...results.outputs import write_files

    results, out = opened(folder, partial), _checked(out, folder / "report.html", (".html", ".htm"))
    with gallery(results, planner(folder), where, names_in(columns), names_in(mobjs)) as figures:
        html, titles, omissions = page(figures)
    write_files({out: html.encode(errors="backslashreplace")})
    _announce(out, titles, omissions, results.caveats, as_json)


def plot(
    folder: Folder,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="A .png or .svg. [default: DIR/plot.png]")] = None,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="KEYS", help="A swept key, an outcome or tic for curves, or two keys for a heat map."),
    ] = None,
    paths: Annotated[bool, typer.Option("--paths", help="Draw the paths over the map.")] = False,
    side: Annotated[bool, typer.Option("--side", help="Draw the paths from the side.")] = False,
    density: Annotated[bool, typer.Option("--density", help="Draw where crowds ended.")] = False,
    where: Where = None,
    columns: Outcomes = None,
    mobjs: Mobjs = None,
    partial: Partial = False,
    as_json: Json = False,
) -> None:
    """Draw one figure of a folder, as PNG or SVG."""
    from ...results.figures.canvas import FORMATS, save
    from ...results.figures.choosing import gallery
    from ...sim.errors import InputError

    results, out = opened(folder, partial), _checked(out, folder / "plot.png", FORMATS)
    if paths + side + density > 1:
        raise InputError("give only one of --paths, --side and --density.")
    is_by_tic = "tic" in map(str.lower, names_in(by))
    with gallery(results, planner(folder), where, names_in(columns), names_in(mobjs), is_by_tic=is_by_tic) as figures:
        draw = figures.paths if paths else figures.side_views if side else figures.density if density else figures.by
        chart = figures.first(draw(names_in(by)))
        save(chart.figure, out, figures.shortened(results.caveats))
    _announce(out, [chart.title], chart.omissions, results.caveats, as_json)
