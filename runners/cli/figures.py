"""`mobjsim report` and `mobjsim plot`."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Folder, Json, Mobjs, Partial, Where, names_in, opened
from .output import print_json, print_wrote, say, say_caveats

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

    def outline_of(run: int) -> np.ndarray | None:
        if not (found := study()):
            return None
        model, settings = found.validated(found.values_of(run))
        return model.outline(settings, found.files)

    return outline_of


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
    with gallery(results, _outliner(folder), where, names_in(columns), names_in(mobjs)) as figures:
        html, titles, omissions = page(figures)
    write_files({out: html.encode(errors="backslashreplace")})
    _announce(out, titles, omissions, results.caveats, as_json)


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
    from ...sim.errors import InputError

    results, out = opened(folder, partial), _checked(out, folder / "plot.png", FORMATS)
    if by and paths:
        raise InputError("give either --by or --paths, not both.")
    with gallery(results, _outliner(folder), where, names_in(columns), names_in(mobjs)) as figures:
        chart = figures.first(figures.paths() if paths else figures.by(names_in(by)))
        save(chart.figure, out, figures.shortened(results.caveats))
    _announce(out, [chart.title], chart.omissions, results.caveats, as_json)
