"""`mobjsim inspect`."""

from collections import defaultdict
from dataclasses import asdict, astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...sim.errors import numbered
from . import inspect_faces
from .options import Json, PortOptions, names_in, only_options, ports_named
from .output import finish_json, finish_text, print_table, print_wrote, printable, slide_text, span_text

if TYPE_CHECKING:
    from ...sim.doom.api import Doll, Effect
    from ..inspect.report import Inspector, MapReport

MOST_DRAWN_MAPS = 12
BY_SIZE = ("width", "run_tics", "ride_tics")


def _inspector(paths: list[str], ports: list[str], overrides: dict[str, Any], lists_all: bool) -> "Inspector":
    from ...scenarios.files import InputFiles
    from ...sim.doom.api import Map, Settings
    from ...sim.schema import validated
    from ..inspect.report import Inspector

    options = {key.removeprefix("options."): value for key, value in overrides.items()}
    chosen = Map(wad=paths, things=True)
    validated(Settings, {"port": None, "tics": 0, "options": options, "map": chosen.model_dump()})
    return Inspector(chosen, InputFiles(Path()), ports_named(ports), options, lists_all)


def _figures(effects: "list[Effect]") -> tuple[str | None, ...]:
    """Gives one row's cells for several sectors that differ only in size."""
    first, spans = effects[0], []
    for name in BY_SIZE:
        values = [value for effect in effects if (value := getattr(effect, name)) is not None]
        spans.append(span_text(values and (min(values), max(values))))
    speeds = (f"{first.top_speed:.2f}", slide_text(first.slide), f"{first.drift:.2f}")
    return f"{first.friction:.4f}", str(first.move_factor), *speeds, *spans


def _print_doll(map_name: str, doll: "Doll") -> None:
    """Gives a table for each stage of its script, and for each set of ports that agree on it."""
    name = f"{map_name}, voodoo doll thing[{doll.thing}] at ({doll.x:g}, {doll.y:g}) in sector {doll.sector}"
    if not any(stage.crossings for stage in doll.stages):
        print(printable(f"{name} crosses no special line."), end="\n\n")
    for stage in (stage for stage in doll.stages if stage.crossings):
        start = "the start" if stage.door is None else f"the opening of sector {stage.door}, tag {stage.door_tag}"
        is_agreed = sum(other.door == stage.door for other in doll.stages) == 1
        title = f"{name}, from {start}" + ("" if is_agreed else f", in {', '.join(stage.ports)}")
        rows = [*map(astuple, stage.crossings), *[("and more", "", "", "")] * stage.has_more]
        print_table(["line", "type", "tag", "tic"], rows, title)


def _print_places(report: "MapReport") -> None:
    for what, listed in ("sectors", report.places), ("special lines", report.lines):
        if listed:
            print_table(list(asdict(listed[0])), map(astuple, listed), f"{report.map}, where the {what} are")


def _print_map(report: "MapReport") -> None:
    if not (report.sectors or report.flags):
        print(printable(f"{report.map} has no friction sectors, conveyors or pushers."))
    groups = defaultdict(list)
    for one in report.sectors:
        groups[one.tag, ", ".join(one.what), *((own.top_speed, own.drift) for own in one.ports.values())].append(one)
    for (tag, what, *_), sectors in groups.items():
        by_figures = defaultdict(list)
        for port in report.ports:
            by_figures[_figures([one.ports[port] for one in sectors])].append(port)
        title = f"{report.map}, {numbered('sector', [one.sector for one in sectors])}, tag {tag}: {what}"
        rows = ([", ".join(ports), *figures] for figures, ports in by_figures.items())
        print_table(["ports", "friction", "move_factor", "top_speed", "slide", "drift", *BY_SIZE], rows, title)
    for doll in report.dolls:
        _print_doll(report.map, doll)
    _print_places(report)
    if report.flags:
        print(*(printable(f"{report.map}: {flag.flag}: {flag.message}.") for flag in report.flags), "", sep="\n")


def _draw(reports: "list[MapReport]", title: str, out: Path) -> list[str]:
    """Draws each map in the first of the ports in which any sector acts, and gives the caveats of the picture."""
    from ...results.figures.canvas import save, styled
    from ...results.figures.floors import FloorPlan, Patch, floor_figure

    def plan_of(report: "MapReport") -> FloorPlan:
        acting = (port for port in report.ports if any(one.ports[port].is_unusual for one in report.sectors))
        port = next(acting, report.ports[0])
        patches = [
            Patch(report.drawing.rims[one.sector], one.ports[port].friction, one.ports[port].heading)
            for one in report.sectors
        ]
        labels = [(one.x, one.y, str(one.sector)) for one in report.places if one.x is not None and one.y is not None]
        dolls = [(doll.x, doll.y) for doll in report.dolls]
        return FloorPlan(f"{report.map}, in {port}", report.drawing.outline, patches, labels, dolls)

    drawn = [report for report in reports if report.places or report.dolls] or reports
    if len(drawn) > MOST_DRAWN_MAPS:
        title = f"{title}: the first {MOST_DRAWN_MAPS} of {len(drawn)} maps"
    with styled():
        save(floor_figure(title, list(map(plan_of, drawn[:MOST_DRAWN_MAPS]))), out)
    return [f"Only the first {MOST_DRAWN_MAPS} maps are drawn. Choose another with --map."] * (
        len(drawn) > MOST_DRAWN_MAPS
    )


def command(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="FILE", help="WADs or archives, in load order. For lomm, a scenario or an OBJ mesh."),
    ],
    name: Annotated[
        str | None, typer.Option("--map", metavar="NAME", help="Only this map, such as MAP01. [default: all]")
    ] = None,
    ports: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="The ports to cover. [default: all that play Doom]"),
    ] = None,
    assignments: PortOptions = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the map, as .png or .svg.")] = None,
    lists_all: Annotated[bool, typer.Option("--all", help="Say where every sector and special line is.")] = False,
    as_json: Json = False,
) -> None:
    """List a map's friction sectors, conveyors, pushers and voodoo dolls, what each does, and the usual mistakes.

    For a level of lomm, say which of its faces can be walked.
    """
    from ...sim.doom.api import contents_of
    from ...sim.errors import InputError, SettingError

    if len(paths) == 1 and inspect_faces.takes(paths[0]):
        if name or ports or lists_all:
            raise InputError("--map, --ports and --all are for WADs and archives.")
        return inspect_faces.inspect(paths[0], assignments, out, as_json)
    inspector, reports, problems = _inspector(paths, names_in(ports), only_options(assignments), lists_all), [], {}
    try:
        contents = contents_of(inspector.chosen, inspector.files)
    except SettingError as error:
        raise InputError(error.problem) from None
    if out:
        from ...results.figures.canvas import FORMATS
        from ...results.outputs import check_output

        check_output(out, FORMATS, inspector.files.places())
    for one in [contents.map_name(name)] if name or not contents.maps else contents.maps:
        try:
            reports.append(inspector.inspect(one))
        except InputError as error:
            problems[one] = str(error)
    if not reports:
        raise InputError(next(iter(problems.values())))
    caveats = list(dict.fromkeys(note for report in reports for note in report.notes))
    caveats += [f"Left out: {problem}" for problem in problems.values()]
    if out:
        caveats += _draw(reports, Path(paths[-1]).name, out)
    if as_json:
        maps = [{key: value for key, value in asdict(report).items() if key != "drawing"} for report in reports]
        finish_json({"maps": maps, "left_out": problems} | ({"out": str(out)} if out else {}), caveats)
        return
    for report in reports:
        _print_map(report)
    if out:
        print_wrote(out)
    finish_text(caveats)
