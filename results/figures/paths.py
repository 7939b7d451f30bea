"""Figures of where mobjs went, over the map."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..reading import Results
from .canvas import Chart, add_legend, label_axes, panels
from .rows import Rows

MOST_RUNS, MOST_PATHS, MOST_POINTS = 60, 400, 100_000
MOST_COLOURS = 10
MARGIN = 0.15

Outliner = Callable[[int], np.ndarray]  # a run's level, as `Model.outline` gives it


def draw_outline(axes: Axes, outline: np.ndarray, **style: Any) -> None:
    gaps = np.full(len(outline), np.nan)
    axes.plot(*(np.column_stack([outline[:, axis], outline[:, axis + 2], gaps]).ravel() for axis in range(2)), **style)


def _paths(results: Results, runs: list[int], groups: list[str]) -> list[dict[str, Any]]:
    """Long ones are thinned, but keep their last point."""
    with results._connected(trace=True, runs=runs) as (connection, _):
        chosen = 'stored WHERE list_contains($runs, run) AND list_contains($groups, "group")'
        given = {"runs": runs, "groups": groups}
        connection.execute(
            f"""CREATE TEMPORARY TABLE drawn AS SELECT run, mobj, max(tic) AS last FROM {chosen}
            GROUP BY run, mobj ORDER BY hash(run, mobj) LIMIT {MOST_PATHS}""",
            given,
        )
        stride = int(connection.execute("SELECT sum(last) FROM drawn").fetchall()[0][0] or 0) // MOST_POINTS + 1
        sql = f"""SELECT run, mobj, port, "group", list(x ORDER BY tic) AS x, list(y ORDER BY tic) AS y
            FROM stored JOIN drawn USING (run, mobj) WHERE tic % {stride} = 0 OR tic = last
            GROUP BY ALL ORDER BY run, mobj"""
        return connection.sql(sql).to_arrow_table().to_pylist()


def _labels(paths: list[dict[str, Any]]) -> list[str]:
    """By port and group, or by as much of that as tells paths apart and fits in a legend."""
    counts = {column: len({path[column] for path in paths}) for column in ("port", "group")}
    columns = [column for column, count in counts.items() if count > 1]
    if not columns or counts["port"] * counts["group"] > MOST_COLOURS:
        columns = columns[-1:] or ["group"]
    return [", ".join(path[column] for column in columns) for path in paths]


def _frame(axes: Axes, paths: list[dict[str, Any]], outline: np.ndarray) -> None:
    """Shows the paths, and as much of the map as is near them."""
    points = np.array([[end(path["x"]), end(path["y"])] for path in paths for end in (min, max)])
    corners = outline.reshape(-1, 2) if len(outline) else points
    margin = MARGIN * max(np.ptp(points, axis=0).max(), np.ptp(corners, axis=0).max()) or 1
    axes.ignore_existing_data_limits = True
    axes.update_datalim([points.min(axis=0) - margin, points.max(axis=0) + margin])
    axes.set_aspect("equal", adjustable="datalim")


def _chart(rows: Rows, paths: list[dict[str, Any]], outline: np.ndarray) -> Chart:
    runs = sorted({path["run"] for path in paths})
    title = f"Paths in run {runs[0]}" if len(runs) == 1 else f"Paths in {len(runs)} runs"
    figure, (axes,) = panels(title, 1, scale=1.45)
    draw_outline(axes, outline, color="0.55", linewidth=0.6)
    labels, handles = _labels(paths), {}
    for number, label in enumerate(dict.fromkeys(labels)):
        own, colour = [path for path, other in zip(paths, labels, strict=True) if other == label], f"C{number}"
        x, y = (np.concatenate([[*path[axis], np.nan] for path in own]) for axis in "xy")
        handles[label] = axes.plot(x, y, color=colour, linewidth=0.9, alpha=0.75)[0]
        for end, filling in (0, "white"), (-1, colour):
            axes.plot(
                *([path[axis][end] for path in own] for axis in "xy"), "o", color=colour, markersize=3.5, mfc=filling
            )
    _frame(axes, paths, outline)
    label_axes(axes, rows.outcomes["x"].label, rows.outcomes["y"].label)
    add_legend(figure, handles)
    return Chart(
        title, figure, f"Each goes from a ring to a dot. At most {MOST_RUNS} runs and {MOST_PATHS} paths are drawn."
    )


def paths(results: Results, rows: Rows, groups: list[str], outline_of: Outliner) -> Iterator[Chart]:
    """A figure for each map."""
    found, by_map = _paths(results, rows.some_runs(MOST_RUNS), groups), {}
    outlines = {run: outline_of(run) for run in {path["run"] for path in found}}
    for path in found:
        by_map.setdefault(outlines[path["run"]].tobytes(), []).append(path)
    return (_chart(rows, own, outlines[own[0]["run"]]) for own in by_map.values())
