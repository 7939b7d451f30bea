"""Where the members of crowds were at the end."""

from typing import Any

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import PowerNorm

from ...sim.errors import InputError, listing
from .canvas import Chart, add_legend, label_axes, legible, panels
from .courses import Planner, common_scene
from .levels import draw_level, frame_on
from .outcomes import series_keys, series_label
from .rows import Quantity, Rows

CELLS_ACROSS, MOST_PANELS = 48, 6


def density(rows: Rows, plan_of: Planner, groups: list[str], key: Quantity | None) -> Chart:
    """Draws a panel for each value of the key, or else of the keys that have few values."""
    if key and key.count > MOST_PANELS:
        raise InputError(f"--by: a density map has room for {MOST_PANELS} values, and {key.name} has {key.count:,}.")
    spans: list[list[Any]] = [[rows.groups[name].spans[axis] for name in groups] for axis in "xy"]
    if not any(count for *_, count in spans[0]):
        raise InputError("no run lasted to its end, so there is nothing to draw.")
    (west, east), (south, north) = (
        (min(one[0] for one in own if one[2]), max(one[1] for one in own if one[2])) for own in spans
    )
    width, series = (
        max(east - west, north - south, 1) / (CELLS_ACROSS - 1),
        [key] if key else series_keys(rows, [], MOST_PANELS),
    )
    found = rows.cells(series, groups, west - width / 2, south - width / 2, width)
    title, handles, omissions = f"Where {listing(groups)} ended" if len(groups) < 5 else "Where they ended", {}, []
    figure, all_axes = panels(title, len(found), scale=1.3)
    most = max(cell["rows"] / panel["runs"] for panel in found for cell in panel["cells"])
    scale = PowerNorm(0.6, 0, most)
    colours, edges = ScalarMappable(scale, "YlOrRd"), (np.arange(CELLS_ACROSS + 1) - 0.5) * width
    for axes, panel in zip(all_axes, found, strict=True):
        scenes = [
            plan.scene() if (plan := plan_of(run)) else None
            for run in dict.fromkeys([panel["first_run"], panel["last_run"]])
        ]
        if (
            all(scenes)
            and len({scene.lines.tobytes() for scene in scenes if scene}) == 1
            and (scene := common_scene(scenes))
        ):
            handles |= draw_level(axes, scene)
        else:
            omissions = ["The map is left out, since the runs do not share one that can be read."]
        grid = np.full((CELLS_ACROSS, CELLS_ACROSS), np.nan)
        for cell in panel["cells"]:
            grid[cell["up"], cell["across"]] = cell["rows"] / panel["runs"]
        axes.pcolormesh(west + edges, south + edges, grid, norm=scale, cmap=colours.cmap, alpha=0.85, rasterized=True)
        frame_on(axes, (west - width, east + width, south - width, north + width))
        label_axes(axes, rows.outcomes["x"].label, rows.outcomes["y"].label)
        axes.set_title(legible(series_label(series, panel["series"])))
    figure.colorbar(
        colours, ax=all_axes, label=f"mobjs in a square of {width:.3g} {rows.outcomes['x'].unit}", shrink=0.8
    )
    if handles:
        add_legend(figure, handles)
    return Chart(title, figure, groups, "A square has the mean of its panel's runs.", omissions)
