"""The figure of where mobjs went, over the map."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...sim.errors import InputError
from ...sim.model import spelt
from ..reading import Results
from ..shards import TRACE
from .canvas import Chart, add_legend, label_axes, legible, panels
from .rows import Row, Rows

MOST_RUNS, MOST_MAPS, MOST_PATHS, MOST_POINTS = 60, 12, 400, 100_000
LEAST_OF_CROWDS = 100  # Crowds get this many paths, however many the named mobjs take.
COLOURS, MOST_LABELS, POOLED = 10, 20, "all others"
MARGIN = 0.15

Outliner = Callable[[int], np.ndarray | None]  # It gives a run's `Model.outline`, or None if the map cannot be read.


def draw_outline(axes: Axes, outline: np.ndarray, **style: Any) -> None:
    gaps = np.full(len(outline), np.nan)
    axes.plot(*(np.column_stack([outline[:, axis], outline[:, axis + 2], gaps]).ravel() for axis in range(2)), **style)


def _maps(runs: list[int], outline_of: Outliner) -> list[tuple[np.ndarray | None, list[int]]]:
    """Gives the first few different maps, each with its runs."""
    maps: dict[bytes | None, tuple[np.ndarray | None, list[int]]] = {}
    for run in runs:
        outline = outline_of(run)
        if (shape := None if outline is None else outline.tobytes()) in maps or len(maps) < MOST_MAPS:
            maps.setdefault(shape, (outline, []))[1].append(run)
    return sorted(maps.values(), key=lambda one: min(one[1]))


def _traced(results: Results, chosen: list[Row]) -> tuple[list[Row], int]:
    """Gives each chosen row with its path, and the tics between a path's points. A path keeps its last point."""
    given = {"runs": [row["run"] for row in chosen], "mobjs": [row["mobj"] for row in chosen]}
    with results._connected(TRACE, runs=sorted(set(given["runs"]))) as (connection, _):
        connection.execute(
            """CREATE TEMPORARY TABLE ends AS SELECT run, mobj, min(tic) AS first, max(tic) AS last
            FROM stored JOIN (SELECT unnest($runs) AS run, unnest($mobjs) AS mobj) USING (run, mobj) GROUP BY ALL""",
            given,
        )
        stride = int(connection.execute("SELECT sum(last - first) FROM ends").fetchall()[0][0] or 0) // MOST_POINTS + 1
        sql = f"""SELECT run, mobj, list(x ORDER BY tic) AS x, list(y ORDER BY tic) AS y
            FROM stored JOIN ends USING (run, mobj) WHERE (tic - first) % {stride} = 0 OR tic = last GROUP BY ALL"""
        found = {(path["run"], path["mobj"]): path for path in connection.sql(sql).to_arrow_table().to_pylist()}
    return [row | path for row in chosen if (path := found.get((row["run"], row["mobj"])))], stride


def _label(paths: list[Row]) -> dict[str, dict[str, Any]]:
    """Labels each path by port and group, or by as much of that as fits in a legend. Gives each label's style."""
    counts = {column: len({path[column] for path in paths}) for column in ("port", "group")}
    columns = [column for column, count in counts.items() if count > 1]
    if not columns or counts["port"] * counts["group"] > COLOURS:
        columns = columns[-1:] or ["group"]
    styles: dict[str, dict[str, Any]] = {}
    for path in paths:
        label, number = ", ".join(path[column] for column in columns), len(styles)
        if label not in styles and number >= MOST_LABELS:
            label = POOLED
        style = {"color": f"C{number}", "linestyle": "dashed" if number >= COLOURS else "solid"}
        styles.setdefault(label, style if number < MOST_LABELS else {"color": "0.3"})["zorder"] = 2 + path["is_named"]
        path["label"] = label
    return styles


def _frame(axes: Axes, paths: list[Row], outline: np.ndarray) -> None:
    """Shows the paths, and as much of the map as is near them."""
    points = np.array([[end(path["x"]), end(path["y"])] for path in paths for end in (min, max)])
    corners = outline.reshape(-1, 2) if len(outline) else points
    margin = MARGIN * max(np.ptp(points, axis=0).max(), np.ptp(corners, axis=0).max()) or 1
    axes.ignore_existing_data_limits = True
    axes.update_datalim([points.min(axis=0) - margin, points.max(axis=0) + margin])
    axes.set_aspect("equal", adjustable="datalim")


def _draw(axes: Axes, paths: list[Row], outline: np.ndarray, styles: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """Gives the legend's handle for each label."""
    draw_outline(axes, outline, color="0.55", linewidth=0.6, zorder=1)
    of_labels, handles = defaultdict(list), {}
    for path in paths:
        of_labels[path["label"]].append(path)
    for label, own in of_labels.items():
        x, y = (np.concatenate([[*path[axis], np.nan] for path in own]) for axis in "xy")
        (handles[label],) = axes.plot(x, y, linewidth=0.9, alpha=0.75, **styles[label])
        dots = styles[label] | {"linestyle": "none", "marker": "o", "markersize": 3.5}
        for end, filling in (0, "white"), (-1, dots["color"]):
            axes.plot(*([path[axis][end] for path in own] for axis in "xy"), mfc=filling, **dots)
    _frame(axes, paths, outline)
    return handles


def _runs_text(paths: list[Row]) -> str:
    runs = {path["run"] for path in paths}
    return f"run {min(runs)}" if len(runs) == 1 else f"{len(runs)} runs"


def _panel_title(rows: Rows, paths: list[Row]) -> str:
    """Names the runs on one map, and gives the range that they have of the first two swept keys."""
    lines = [_runs_text(paths)]
    for key in [key for key in rows.keys.values() if key.count > 1][:2]:
        values = sorted({path[key.name] for path in paths} - {None})
        shown = [values[0], values[-1]] if key.is_number and len(values) > 2 else values
        lines.append(f"{key.name}: {(', ' if shown == values else ' to ').join(map(spelt, shown)) or '-'}")
    return "\n".join(map(legible, lines))


def paths(results: Results, rows: Rows, outline_of: Outliner) -> Chart:
    """Draws a panel for each map. In each run that it draws, it keeps every mobj that has a name of its own."""
    all_runs, all_paths, named_in_a_run = rows.path_counts()
    maps = _maps(rows.some_runs(min(max(MOST_PATHS // max(named_in_a_run, 1), 1), MOST_RUNS)), outline_of)
    runs = [run for _, own in maps for run in own]
    drawn, stride = _traced(
        results, rows.some_paths(runs, max(MOST_PATHS - named_in_a_run * len(runs), LEAST_OF_CROWDS))
    )
    of_maps = [(outline, own) for outline, runs in maps if (own := [path for path in drawn if path["run"] in runs])]
    if not of_maps:
        raise InputError(f"{results.path}: its trace has no rows of these mobjs.")
    title, styles, handles = f"Paths in {_runs_text(drawn)}", _label(drawn), {}
    figure, all_axes = panels(title, len(of_maps), scale=1.45 if len(of_maps) == 1 else 1)
    for axes, (outline, own) in zip(all_axes, of_maps, strict=True):
        handles |= _draw(axes, own, np.zeros((0, 4)) if outline is None else outline, styles)
        label_axes(axes, rows.outcomes["x"].label, rows.outcomes["y"].label)
        if len(of_maps) > 1:
            axes.set_title(_panel_title(rows, own))
    add_legend(figure, handles)

    omissions = []
    if len(drawn) < all_paths:
        count = len({path["run"] for path in drawn})
        of_runs = f", from {count:,} of {all_runs:,} runs" if count < all_runs else ""
        omissions.append(
            f"It shows {len(drawn):,} of {all_paths:,} paths{of_runs}. Choose others with --where or --mobj."
        )
    if stride > 1:
        omissions.append(f"A path has a point for every {stride:,} tics, so it may cut corners.")
    if any(outline is None for outline, _ in of_maps):
        omissions.append("The map is left out, since its file has changed or cannot be read.")
    return Chart(title, figure, list(rows.groups), "Each path goes from a ring to a dot.", omissions)
