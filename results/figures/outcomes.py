"""Figures of outcomes against swept settings: curves, heat maps and pairs."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize

from ...sim.errors import listing
from .canvas import Chart, add_legend, label_axes, legible, panels
from .rows import Quantity, Row, Rows

MOST_CURVES, MOST_PANELS, MOST_MARKED_POINTS = 10, 6, 40
MARKERS = "osD^v<>PXh"
DASHES = ("solid", (0, (4, 2)), (0, (1, 1.5)))  # so that curves which coincide can all be seen

Wanted = dict[str, list[str]]  # the outcomes to show for each group


def _split(rows: Iterable[Row], column: str) -> dict[Any, list[Row]]:
    parts = defaultdict(list)
    for row in rows:
        parts[tuple(row[column]) if isinstance(row[column], list) else row[column]].append(row)
    return parts


def _all_outcomes(wanted: Wanted) -> list[str]:
    return list(dict.fromkeys(name for names in wanted.values() for name in names))


def _series_keys(rows: Rows, keys: list[Quantity], most: int) -> list[Quantity]:
    """The other keys that get a curve or a panel for each value. The rest are averaged over."""
    series: list[Quantity] = []
    for other in rows.keys.values():
        is_apt = other not in keys and other.count > 1 and other.name != "seed"
        if is_apt and (other.name == "port" or other.count * math.prod(one.count for one in series) <= most):
            series.append(other)
    return series


def _series_label(series: list[Quantity], values: tuple[str | None, ...]) -> str:
    named = [(key.name.rpartition(".")[2], value) for key, value in zip(series, values, strict=True) if value]
    return ", ".join(value if name == "port" else f"{name} = {value}" for name, value in named)


def _draw_curve(axes: Axes, places: np.ndarray, measures: np.ndarray, number: int, *, is_joined: bool) -> Any:
    (mean, least, greatest), colour = measures.T, f"C{number}"
    marker = MARKERS[number % len(MARKERS)] if len(places) <= MOST_MARKED_POINTS or not is_joined else ""
    if not is_joined:
        axes.vlines(places, least, greatest, color=colour, alpha=0.4)
    elif (least < greatest).any():
        axes.fill_between(places, least, greatest, color=colour, alpha=0.15, linewidth=0)
    dashes = DASHES[number % len(DASHES)] if is_joined else "none"
    return axes.plot(places, mean, color=colour, linestyle=dashes, marker=marker, markersize=4)[0]


def _curves_of_group(rows: Rows, key: Quantity, series: list[Quantity], points: list[Row], names: list[str]) -> Chart:
    title = f"{points[0]['group']}, by {key.name}"
    figure, all_axes = panels(title, len(names))
    curves, words, handles = _split(points, "series"), list(_split(points, key.name)), {}
    for axes, name in zip(all_axes, names, strict=True):
        for number, (values, curve) in enumerate(curves.items()):
            if key.is_number:
                curve = sorted(curve, key=lambda row: row[key.name])
                places = np.array([row[key.name] for row in curve])
            else:
                shift = 0.5 * ((number + 0.5) / len(curves) - 0.5)
                places = np.array([words.index(row[key.name]) + shift for row in curve])
            measures = np.array([row[name] for row in curve], float)
            handles[_series_label(series, values)] = _draw_curve(
                axes, places, measures, number, is_joined=key.is_number
            )
        if not key.is_number:
            axes.set_xticks(range(len(words)), map(legible, words), rotation=45 * (len(words) > 6))
            axes.set_xlim(-0.5, len(words) - 0.5)
        label_axes(axes, key.label, rows.outcomes[name].label)
        axes.grid(alpha=0.25)
    if len(handles) > 1:
        add_legend(figure, handles)
    is_spread = any(row[name][1] != row[name][2] for row in points for name in names)
    return Chart(
        title,
        figure,
        "The mean of the rows at each value, shaded from least to greatest. Nulls are left out." * is_spread,
    )


def curves(rows: Rows, key: Quantity, wanted: Wanted) -> Iterator[Chart]:
    """A figure for each group, with a panel for each outcome."""
    series = _series_keys(rows, [key], MOST_CURVES)
    points = _split(rows.along(key, series, _all_outcomes(wanted), list(wanted)), "group")
    return (_curves_of_group(rows, key, series, points[group], wanted[group]) for group in wanted if points[group])


def _draw_cells(axes: Axes, keys: list[Quantity], cells: list[Row], name: str, scale: Normalize) -> None:
    (across, columns), (up, lines) = (np.unique([row[key.name] for row in cells], return_inverse=True) for key in keys)
    means = np.full((len(up), len(across)), np.nan)
    means[lines, columns] = np.array([row[name][0] for row in cells], float)
    places = [
        values if key.is_number else list(map(legible, values)) for key, values in zip(keys, (across, up), strict=True)
    ]
    label_axes(axes, keys[0].label, keys[1].label)
    axes.pcolormesh(*places, means, shading="nearest", norm=scale, rasterized=True)


def heat_maps(rows: Rows, keys: list[Quantity], wanted: Wanted) -> Iterator[Chart]:
    """A figure for each group and outcome, with a panel for each port or other series."""
    series = _series_keys(rows, keys, MOST_PANELS)
    of_groups = _split(rows.across(keys, series, _all_outcomes(wanted), list(wanted)), "group")
    for group, name in ((group, name) for group, names in wanted.items() for name in names if of_groups[group]):
        cells, title = of_groups[group], f"{group}: {name}, by {keys[0].name} and {keys[1].name}"
        of_series = _split(cells, "series")
        means = [row[name][0] for row in cells if row[name][0] is not None] or [0]
        figure, all_axes = panels(title, len(of_series))
        scale = Normalize(min(means), max(means))
        for axes, (values, own) in zip(all_axes, of_series.items(), strict=True):
            _draw_cells(axes, keys, own, name, scale)
            axes.set_title(legible(_series_label(series, values)))
        figure.colorbar(ScalarMappable(scale), ax=all_axes, label=rows.outcomes[name].label)
        yield Chart(title, figure, "Each cell is the mean of its rows. A white one has no value.")


def pairs(rows: Rows, key: Quantity, wanted: Wanted) -> Iterator[Chart]:
    """One figure, with a panel for each outcome."""
    names = _all_outcomes(wanted)
    dots = _split(rows.paired(key, names, list(wanted)), "outcome")
    if not dots:
        return
    low, high = (str(value).lower() for value in (key.low, key.high))
    title, handles = f"{key.name}: {high} against {low}", {}
    figure, all_axes = panels(title, len(names))
    for axes, name in zip(all_axes, names, strict=True):
        for group, own in _split(dots[name], "group").items():
            number = list(wanted).index(group)
            before, after = ([row[side] for row in own] for side in ("before", "after"))
            style = {"color": f"C{number}", "marker": MARKERS[number % len(MARKERS)], "markersize": 4}
            (handles[group],) = axes.plot(before, after, ls="none", alpha=0.6, rasterized=len(own) > 200, **style)
        values = [row[side] for row in dots[name] for side in ("before", "after")] or [0]
        axes.plot(*[[min(values), max(values)]] * 2, color="0.6", linewidth=0.8, zorder=0)
        label_axes(axes, *(f"{rows.outcomes[name].label} with {value}" for value in (low, high)))
        changed = sum(row["pairs"] for row in dots[name] if row["is_changed"])
        axes.set_title(f"{changed:,} of {sum(row['pairs'] for row in dots[name]):,} pairs changed")
    add_legend(figure, handles)
    if any(row["is_changed"] for name in names for row in dots[name]):
        yield Chart(
            title, figure, "A dot is one mobj in two runs that differ only in this key. On the line, it is alike."
        )
    else:
        yield Chart(title, figure, f"{key.name} changed no mobj's {listing(names, 'or')}.", is_dull=True)
