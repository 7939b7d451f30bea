"""For a time that some mobjs never reach, the share that has reached it by each tic."""

import itertools

import numpy as np
from matplotlib.ticker import PercentFormatter

from ...sim.errors import listing
from ..findings import EVENTS
from .canvas import Chart, add_legend, label_axes, legible, panels
from .outcomes import DASHES, series_keys, series_label
from .rows import Quantity, Rows

MOST_CURVES, MOST_PANELS = 10, 6


def shares_reached(rows: Rows, outcome: str, groups: list[str], key: Quantity | None) -> Chart | None:
    """Draws a panel for each group in which any mobj has the outcome after tic 0."""
    groups = [name for name in groups if rows.groups[name].spans[outcome][1]][:MOST_PANELS]
    if not groups:
        return None
    series = [key] if key and key.count <= MOST_CURVES else series_keys(rows, [], MOST_CURVES)
    event = EVENTS.get(outcome, f"had its {outcome}")
    (steps, end), title, handles = rows.reached(outcome, series, groups), f"The share that has {event}, by tic", {}
    figure, all_axes = panels(title, len(groups))
    labels = list(dict.fromkeys(series_label(series, row["series"]) for row in steps))
    for (group, values), alike in itertools.groupby(steps, lambda row: (row["group"], row["series"])):
        axes, own, label = all_axes[groups.index(group)], list(alike), series_label(series, values)
        reached, total = [row for row in own if row["tic"] is not None], sum(row["rows"] for row in own)
        shares = np.cumsum([0, *(row["rows"] for row in reached), 0]) / total
        style = {"color": f"C{labels.index(label)}", "linestyle": DASHES[labels.index(label) % len(DASHES)]}
        (handles[label],) = axes.step([0, *(row["tic"] for row in reached), end], shares, where="post", **style)
    for axes, group in zip(all_axes, groups, strict=True):
        axes.set_title(legible(group))
        axes.set_ylim(bottom=0)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.25)
        label_axes(axes, "tic", f"share that has {event}")
    if len(handles) > 1:
        add_legend(figure, handles)
    others = [key.name for key in rows.keys.values() if key.count > 1 and key not in series]
    omissions = [f"Each curve pools all values of {listing(others)}."] if others else []
    return Chart(
        title, figure, groups, "The share is of all the mobjs, including those that never do.", omissions, [outcome]
    )
