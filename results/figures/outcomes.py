"""Figures of outcomes against swept settings: curves, heat maps and pairs."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.ticker import MaxNLocator

from ...sim.errors import listing
from ...sim.model import spelt
from ..measures import is_rounding
from .canvas import Chart, add_legend, label_axes, legible, panels
from .rows import Quantity, Row, Rows

MOST_CURVES, MOST_PANELS, MOST_MARKED_POINTS, MOST_NUMBERED_POINTS = 10, 6, 40, 12
MEAN, LEAST, GREATEST, COUNT = range(4)  # the places in an outcome's list, in a reduced row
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


def series_keys(rows: Rows, keys: list[Quantity], most: int) -> list[Quantity]:
    """Gives the other keys that get a curve or a panel for each value. The rest are averaged over."""
    series: list[Quantity] = []
    for other in rows.keys.values():
        is_apt = other not in keys and other.count > 1 and other.name != "seed"
        if is_apt and (other.name == "port" or other.count * math.prod(one.count for one in series) <= most):
            series.append(other)
    return series


def series_label(series: list[Quantity], values: Sequence[str | None]) -> str:
    named = [(key.name.rpartition(".")[2], value) for key, value in zip(series, values, strict=True) if value]
    return ", ".join(value if name == "port" else f"{name} = {value}" for name, value in named)


def _counts(points: list[Row], name: str) -> set[int]:
    """Gives the different numbers of values that the means have."""
    return {int(row[name][COUNT]) for row in points} - {0}


def _count_text(points: list[Row], name: str) -> str:
    """Says how many values the means have, and how many rows have none, unless each point is one row's value."""
    counts, rows = sorted(_counts(points, name)), sum(row["rows"] for row in points)
    nulls = rows - sum(int(row[name][COUNT]) for row in points)
    lines = []
    if counts and counts != [1]:
        lines.append(f"means of {' to '.join(dict.fromkeys(f'{count:,}' for count in (counts[0], counts[-1])))} values")
    if nulls:
        lines.append(f"{nulls:,} of {rows:,} rows have no value")
    return "\n".join(lines)


def _level_limits(values: Iterable[float | None]) -> tuple[float, float] | None:
    """Gives a scale for values that differ only by rounding. An automatic scale would make that look like an effect."""
    present = [value for value in values if value is not None] or [0]
    return (min(present) - 1, max(present) + 1) if is_rounding(min(present), max(present)) else None


def _count_strip(axes: Axes, most: int) -> Axes:
    """Adds a low panel above this one, for the number of values in each mean."""
    strip = axes.inset_axes((0, 1.06, 1, 0.25), sharex=axes)
    strip.tick_params(labelbottom=False)
    strip.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    strip.set(ylabel="values", ylim=(0, 1.5 * most))
    return strip


def _draw_counts(strip: Axes, places: np.ndarray, counts: np.ndarray, curve: Any, *, is_numbered: bool) -> None:
    colour = curve.get_color()
    strip.plot(places, counts, color=colour, linestyle=curve.get_linestyle(), marker=curve.get_marker(), markersize=3)
    for place, count in zip(places, counts, strict=True) if is_numbered else ():
        strip.annotate(f"{count:,.0f}", (place, count), (0, 3), textcoords="offset points", ha="center", size=7)


def _draw_curve(axes: Axes, places: np.ndarray, measures: np.ndarray, number: int, *, is_joined: bool) -> Any:
    (mean, least, greatest, _), colour = measures.T, f"C{number}"
    marker = MARKERS[number % len(MARKERS)] if len(places) <= MOST_MARKED_POINTS or not is_joined else ""
    if not is_joined:
        axes.vlines(places, least, greatest, color=colour, alpha=0.4)
    elif (least < greatest).any():
        axes.fill_between(places, least, greatest, color=colour, alpha=0.15, linewidth=0)
    dashes = DASHES[number % len(DASHES)] if is_joined else "none"
    return axes.plot(places, mean, color=colour, linestyle=dashes, marker=marker, markersize=4)[0]


def _curves_of_group(
    rows: Rows, key: Quantity, series: list[Quantity], points: list[Row], names: list[str], omissions: list[str]
) -> Chart:
    title = f"{points[0]['group']}, by {key.name}"
    figure, all_axes = panels(title, len(names))
    curves, words, handles = _split(points, "series"), list(_split(points, key.name)), {}
    for axes, name in zip(all_axes, names, strict=True):
        counts = _counts(points, name)
        strip = _count_strip(axes, max(counts)) if len(counts) > 1 else None
        (strip or axes).set_title(_count_text(points, name), size=8)
        for number, (values, curve) in enumerate(curves.items()):
            if key.is_number:
                curve = sorted(curve, key=lambda row: row[key.name])
                places = np.array([row[key.name] for row in curve])
            else:
                shift = 0.5 * ((number + 0.5) / len(curves) - 0.5)
                places = np.array([words.index(row[key.name]) + shift for row in curve])
            measures = np.array([row[name] for row in curve], float)
            line = _draw_curve(axes, places, measures, number, is_joined=key.is_number)
            handles[series_label(series, values) or "no value"] = line
            if strip:
                is_numbered = len(curves) == 1 and len(points) <= MOST_NUMBERED_POINTS
                _draw_counts(strip, places, measures[:, COUNT], line, is_numbered=is_numbered)
        if limits := _level_limits(row[name][end] for row in points for end in (LEAST, GREATEST)):
            axes.set_ylim(limits)
        if not key.is_number:
            axes.set_xticks(range(len(words)), map(legible, words), rotation=45 * (len(words) > 6))
            axes.set_xlim(-0.5, len(words) - 0.5)
        label_axes(axes, key.label, rows.outcomes[name].label)
        axes.grid(alpha=0.25)
    if len(handles) > 1:
        add_legend(figure, handles)
    has_means = any(row["rows"] > 1 for row in points)
    remark = "A point is the mean of the rows that have a value, shaded from the least to the greatest." * has_means
    return Chart(title, figure, [points[0]["group"]], remark, omissions)


def curves(rows: Rows, key: Quantity, wanted: Wanted, split: Quantity | None = None) -> Iterator[Chart]:
    """Draws a figure for each group, with a panel for each outcome. `split` is an outcome whose values get curves."""
    series = [split] if split else series_keys(rows, [key], MOST_CURVES)
    points, omissions = rows.along(key, series, _all_outcomes(wanted), list(wanted))
    of_groups = _split(points, "group")
    for group in filter(of_groups.get, wanted):
        yield _curves_of_group(rows, key, series, of_groups[group], wanted[group], omissions)


def _draw_cells(axes: Axes, keys: list[Quantity], cells: list[Row], values: list[Any], **colours: Any) -> None:
    (across, columns), (up, lines) = (np.unique([row[key.name] for row in cells], return_inverse=True) for key in keys)
    grid = np.full((len(up), len(across)), np.nan)
    grid[lines, columns] = np.array(values, float)
    places = [
        np.arange(len(marks)) if not key.is_number else marks for key, marks in zip(keys, (across, up), strict=True)
    ]
    label_axes(axes, keys[0].label, keys[1].label)
    axes.pcolormesh(*places, grid, shading="nearest", rasterized=True, **colours)
    for key, axis, marks in zip(keys, (axes.xaxis, axes.yaxis), (across, up), strict=True):
        if not key.is_number:
            axis.set_ticks(range(len(marks)), list(map(legible, marks)))


def _heat_map(
    rows: Rows, keys: list[Quantity], series: list[Quantity], cells: list[Row], name: str, omissions: list[str]
) -> Chart:
    """If the cells' means have different numbers of values, each panel has a second beside it that shows them."""
    group, of_series, counts = cells[0]["group"], _split(cells, "series"), _counts(cells, name)
    means = [row[name][MEAN] for row in cells if row[name][MEAN] is not None]
    scale = Normalize(*(_level_limits(means) or (min(means), max(means))))
    layers = [(MEAN, rows.outcomes[name].label, ScalarMappable(scale))]
    if len(counts) > 1:
        layers.append((COUNT, "values in the mean", ScalarMappable(Normalize(0, max(counts)), "Greys")))
    title = f"{group}: {name}, by {keys[0].name} and {keys[1].name}"
    figure, all_axes = panels(title, len(of_series) * len(layers), columns=2 if len(layers) == 2 else 0)
    for number, (place, label, colours) in enumerate(layers):
        own_axes = all_axes[number :: len(layers)]
        for axes, (values, own) in zip(own_axes, of_series.items(), strict=True):
            _draw_cells(axes, keys, own, [row[name][place] for row in own], norm=colours.norm, cmap=colours.cmap)
            heading = legible(series_label(series, values)), _count_text(own, name) * (place == MEAN)
            axes.set_title("\n".join(filter(None, heading)), size=9)
        figure.colorbar(colours, ax=own_axes, label=label)
    return Chart(
        title,
        figure,
        [group],
        "A cell is the mean of its rows that have a value, or white if none has.",
        omissions,
        [name],
    )


def heat_maps(rows: Rows, keys: list[Quantity], wanted: Wanted) -> Iterator[Chart]:
    """Draws a figure for each group and outcome, with a panel for each port or other series."""
    series = series_keys(rows, keys, MOST_PANELS)
    cells, omissions = rows.across(keys, series, _all_outcomes(wanted), list(wanted))
    of_groups = _split(cells, "group")
    for group in filter(of_groups.get, wanted):
        for name in wanted[group]:
            yield _heat_map(rows, keys, series, of_groups[group], name, omissions)


def _pairs_text(dots: list[Row]) -> str:
    changed = [row for row in dots if row["is_changed"]]
    gained, lost = (sum(row["pairs"] for row in changed if row[side] is None) for side in ("before", "after"))
    lines = [f"{sum(row['pairs'] for row in changed):,} of {sum(row['pairs'] for row in dots):,} pairs changed"]
    if any(None in (row["before"], row["after"]) for row in dots):
        both = sum(row["pairs"] for row in dots if None not in (row["before"], row["after"]))
        lines.append(f"{gained:,} gained a value, {lost:,} lost one, {both:,} have both")
    return "\n".join(lines)


def pairs(rows: Rows, key: Quantity, wanted: Wanted) -> Iterator[Chart]:
    """Draws one figure, with a panel for each outcome."""
    names, groups = _all_outcomes(wanted), list(wanted)
    all_dots, unpaired = rows.paired(key, names, groups)
    if not all_dots:
        return
    low, high = spelt(key.low), spelt(key.high)
    title, handles, dots = f"{key.name}: {high} against {low}", {}, _split(all_dots, "outcome")
    figure, all_axes = panels(title, len(names))
    for axes, name in zip(all_axes, names, strict=True):
        drawn = [row for row in dots[name] if None not in (row["before"], row["after"])]
        for group, own in _split(drawn, "group").items():
            number = groups.index(group)
            before, after = ([row[side] for row in own] for side in ("before", "after"))
            marker = MARKERS[(number + number // len(MARKERS)) % len(MARKERS)]  # The colours repeat after ten.
            style = {"color": f"C{number}", "marker": marker, "markersize": 4}
            (handles[group],) = axes.plot(before, after, ls="none", alpha=0.6, rasterized=len(own) > 200, **style)
        values = [row[side] for row in drawn for side in ("before", "after")]
        axes.plot(*[_level_limits(values) or [min(values), max(values)]] * 2, color="0.6", linewidth=0.8, zorder=0)
        label_axes(axes, *(f"{rows.outcomes[name].label} with {value}" for value in (low, high)))
        axes.set_title(_pairs_text(dots[name]))
    if handles:
        add_legend(figure, handles)
    omissions = [f"It leaves out {unpaired:,} rows that have no partner at the other value."] * bool(unpaired)
    if unpaired or any(row["is_changed"] for row in all_dots):
        remark = (
            "A dot is a mobj that has a value in two runs that differ only in this key. On the line, both are equal."
        )
        yield Chart(title, figure, groups, remark, omissions)
    else:
        remark = f"{key.name} did not change {listing(names, 'or')} for {listing(groups, 'or')}."
        yield Chart(title, figure, groups, remark, is_dull=True)
