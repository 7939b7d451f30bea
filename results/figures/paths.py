"""Figures of where mobjs went: from above, from the side, and against time."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from ...sim.model import Scene, spelt
from ..viewing.geometry import heading_to_wall
from .canvas import Chart, add_legend, label_axes, legible, panels
from .courses import Courses
from .levels import draw_cut, draw_level, frame_on
from .rows import POINTS_IN_A_CURVE, Quantity, Row, Rows
from .triggers import draw_triggers

COLOURS, MOST_LABELS, POOLED = 10, 20, "all others"
DASHES = ("solid", (0, (4, 1.5)), (0, (1, 1)), (0, (5, 1.5, 1, 1.5)))
MARGIN, MOST_BODIES, MOST_GROUPS_BY_TIC = 0.08, 8, 4
MOST_LINES_BY_TIC = 10  # A panel with more courses than this in one colour shows their mean.
STRAYS = 0.02  # This share of a crowd's paths may leave the frame on each side.
AGAINST_TIME = ("speed", "z", "health", "x", "y", "angle")

Points = Callable[[Row], tuple[np.ndarray, np.ndarray]]


class Styles:
    """Colours courses by a swept key, with a dash for each of a few groups. With no key, it colours them by group."""

    def __init__(self, courses: list[Row], key: Quantity | None, *, has_dashes: bool = True) -> None:
        self._key, self._scale = key, None
        groups = list(dict.fromkeys(course["group"] for course in courses))
        has_dashes = has_dashes and key is not None and 1 < len(groups) <= len(DASHES)
        self._dashes = dict(zip(groups, DASHES, strict=False)) if has_dashes else {}
        values = (
            list(dict.fromkeys(course[key.name] for course in sorted(courses, key=lambda one: one["run"])))
            if key
            else groups
        )
        if key and key.is_number and len(values) > COLOURS and None not in values:
            self._scale = ScalarMappable(Normalize(min(values), max(values)), "viridis")
        self._numbers = {value: number for number, value in enumerate(values)}

    def of(self, course: Row) -> tuple[Any, Any]:
        """Gives its colour and its dash."""
        value = course[self._key.name if self._key else "group"]
        if self._scale:
            return tuple(self._scale.to_rgba(np.array([value]))[0]), self._dashes.get(course["group"], "solid")
        colour, dash = self._plain(self._numbers[value])
        return colour, self._dashes.get(course["group"], dash)

    @staticmethod
    def _plain(number: int) -> tuple[str, Any]:
        return (f"C{number}", DASHES[number // COLOURS]) if number < MOST_LABELS else ("0.3", "solid")

    def explain(self, figure: Figure, others: dict[str, Any]) -> None:
        key, handles = self._key, {}
        if key and self._scale:
            figure.colorbar(self._scale, ax=figure.axes, label=legible(key.label), shrink=0.8)
        for value, number in () if self._scale else self._numbers.items():
            label = spelt(value) if not key or key.name == "port" else f"{key.name} = {spelt(value)}"
            colour, dash = self._plain(number)
            handles[label if number < MOST_LABELS else POOLED] = Line2D([], [], color=colour, linestyle=dash)
        handles |= {group: Line2D([], [], color="0.2", linestyle=dash) for group, dash in self._dashes.items()}
        if handles or others:
            add_legend(figure, handles | {name: one for name, one in others.items() if name not in handles})


def _draw(axes: Axes, courses: list[Row], styles: Styles, points_of: Points, *, has_ends: bool = True) -> None:
    alike = defaultdict(list)
    for course in courses:
        alike[*styles.of(course), course["is_named"]].append(points_of(course))
    for (colour, dash, is_named), own in alike.items():
        x, y = (np.concatenate([[*points[axis], np.nan] for points in own]) for axis in range(2))
        style: Any = {"color": colour, "zorder": 2 + is_named, "scalex": not has_ends, "scaley": not has_ends}
        is_bold = is_named or len(courses) < 30
        axes.plot(x, y, linewidth=1.4 if is_bold else 0.6, alpha=0.85 if is_bold else 0.6, linestyle=dash, **style)
        for end, filling in ((0, "white"), (-1, colour)) if has_ends else ():
            ends = ([points[axis][end] for points in own] for axis in range(2))
            axes.plot(*ends, "o", markersize=4 if is_bold else 2, markeredgewidth=0.7, mfc=filling, **style)


def _moves(course: Row) -> bool:
    return any(np.ptp(course[axis]) > 0 for axis in "xyz")


def _edges(courses: list[Row], points_of: Points, least_margin: float) -> tuple[float, ...]:
    """Frames the courses that move, and those of named mobjs."""
    framed = [one for one in courses if one["is_named"] or _moves(one)] or courses
    across, up = (np.concatenate(axis) for axis in zip(*map(points_of, framed), strict=True))
    margin = max(MARGIN * max(np.ptp(across), np.ptp(up)), least_margin)
    return across.min() - margin, across.max() + margin, up.min() - margin, up.max() + margin


def _from_above(course: Row) -> tuple[np.ndarray, np.ndarray]:
    return course["x"], course["y"]


def _without_strays(courses: list[Row]) -> list[Row]:
    """Leaves out the few members of crowds that go furthest, if those alone would make the frame much wider."""
    boxes = np.array([(-one["x"].min(), one["x"].max(), -one["y"].min(), one["y"].max()) for one in courses])
    is_kept = (boxes <= np.quantile(boxes, 1 - STRAYS, axis=0, method="higher")).all(axis=1)
    is_kept = is_kept | np.array([one["is_named"] for one in courses], bool)
    whole, kept = (own.max(axis=0).reshape(2, 2).sum(axis=1).max() for own in (boxes, boxes[is_kept]))
    return list(itertools.compress(courses, is_kept)) if whole > 1.5 * kept > 0 else courses


def _runs_text(courses: list[Row]) -> str:
    runs = {course["run"] for course in courses}
    return f"run {min(runs)}" if len(runs) == 1 else f"{len(runs)} runs"


def _panel_title(rows: Rows, courses: list[Row]) -> str:
    """Names the runs on one map, and gives the range that they have of the first two swept keys."""
    lines = [_runs_text(courses)]
    for key in [key for key in rows.keys.values() if key.count > 1][:2]:
        values = sorted({course[key.name] for course in courses} - {None})
        shown = [values[0], values[-1]] if key.is_number and len(values) > 2 else values
        lines.append(f"{key.name}: {(', ' if shown == values else ' to ').join(map(spelt, shown)) or '-'}")
    return "\n".join(map(legible, lines))


def _colouring(rows: Rows, courses: Courses, key: Quantity | None) -> Quantity | None:
    """Unless one is given, it is the first swept key that varies within a panel."""
    keys = [one for one in rows.keys.values() if one.name != "seed"]
    varying = (one for one in keys for _, own in courses.levels if len({course[one.name] for course in own}) > 1)
    return key or next(varying, None)


def _body_size(scene: Scene | None) -> float:
    return scene.body[1] if scene else 1


def paths(rows: Rows, courses: Courses, key: Quantity | None) -> Chart:
    """Draws a panel for each level."""
    title, styles = f"Paths in {_runs_text(courses.all)}", Styles(courses.all, _colouring(rows, courses, key))
    handles, has_strays = {}, False
    figure, all_axes = panels(title, len(courses.levels), scale=1.45 if len(courses.levels) == 1 else 1)
    for axes, (scene, own) in zip(all_axes, courses.levels, strict=True):
        handles |= draw_level(axes, scene) | draw_triggers(axes, scene, own, courses.triggers) if scene else {}
        _draw(axes, own, styles, _from_above)
        frame_on(axes, _edges(framed := _without_strays(own), _from_above, _body_size(scene)))
        has_strays |= len(framed) < len(own)
        label_axes(axes, rows.outcomes["x"].label, rows.outcomes["y"].label)
        axes.set_title(_panel_title(rows, own) if len(all_axes) > 1 else "")
    styles.explain(figure, handles)
    remark = "Each path goes from a ring to a dot. Of paths that are the same, only one can be seen."
    omissions = [*courses.omissions, *["A few members of crowds go far beyond the frame."] * has_strays]
    return Chart(title, figure, list(rows.groups), remark, omissions)


def suits_side_view(course: Row) -> bool:
    """It does if the mobj rises or falls by a fair share of the way that it goes, and that way is fairly straight."""
    x, y, rise = course["x"], course["y"], np.ptp(course["z"])
    length = np.hypot(np.diff(x), np.diff(y)).sum()
    return bool(20 * rise > length and 0.7 * length < math.hypot(np.ptp(x), np.ptp(y)) + rise)


def _draw_from_side(axes: Axes, scene: Scene | None, courses: list[Row], styles: Styles) -> float:
    """The cut goes through the place where the mobj that rises most ends. Gives its direction, in radians."""
    subject = max(courses, key=lambda course: (np.ptp(course["z"]), course["z"][-1]))
    x, y = subject["x"], subject["y"]
    heading = heading_to_wall(scene, x[-1], y[-1], 1.5 * scene.body[0]) if scene and scene.faces else None
    heading = math.atan2(y[-1] - y[0], x[-1] - x[0]) if heading is None else heading
    cosine, sine = math.cos(heading), math.sin(heading)

    def points_of(course: Row) -> tuple[np.ndarray, np.ndarray]:
        return course["x"] * cosine + course["y"] * sine, course["z"]

    _draw(axes, courses, styles, points_of)
    left, right, low, high = _edges(courses, points_of, _body_size(scene) / 2)
    if scene:
        draw_cut(axes, scene, x[-1], y[-1], heading)
        high += _body_size(scene)
    for course in courses if scene and scene.ground_half_width and len(courses) <= MOST_BODIES else ():
        own = course["scene"]
        (place, z), (radius, height) = (one[-1] for one in points_of(course)), own.body
        foot = own.ground_half_width * (1 if own.is_ground_round else abs(cosine) + abs(sine))
        body = Rectangle((place - radius, z + own.step_height), 2 * radius, height - own.step_height)
        body.set(color=styles.of(course)[0], alpha=0.2)
        axes.add_artist(body)
        axes.add_artist(
            Rectangle((place - foot, z), 2 * foot, own.step_height, fill=False, edgecolor=styles.of(course)[0])
        )
    frame_on(axes, (left, right, low, high))
    return heading


def side_views(rows: Rows, courses: Courses, key: Quantity | None) -> Chart:
    """Draws a panel for each level. If any mobj rises or falls, it leaves out the others."""
    rising = {course["mobj"] for course in courses.all if np.ptp(course["z"]) > 0}
    levels = [
        (scene, kept)
        for scene, own in courses.levels
        if (kept := [one for one in own if one["mobj"] in rising or not rising])
    ]
    drawn = [course for _, own in levels for course in own]
    title, styles = f"From the side, in {_runs_text(drawn)}", Styles(drawn, _colouring(rows, courses, key))
    figure, all_axes = panels(title, len(levels), scale=1.2)
    for axes, (scene, own) in zip(all_axes, levels, strict=True):
        heading = math.degrees(_draw_from_side(axes, scene, own, styles))
        label_axes(
            axes, f"along {round(heading) % 360}\N{DEGREE SIGN} ({rows.outcomes['x'].unit})", rows.outcomes["z"].label
        )
        axes.set_title(_panel_title(rows, own) if len(all_axes) > 1 else "")
    styles.explain(figure, {})
    remark = "Each path is that of the feet. The level is as at the start, cut where the path that rises most ends."
    omissions = [
        *courses.omissions,
        *["It leaves out the mobjs that neither rise nor fall."] * (len(drawn) < len(courses.all)),
    ]
    return Chart(title, figure, list(rows.groups), remark, omissions)


def _against_time(course: Row, name: str) -> tuple[np.ndarray, np.ndarray]:
    if name != "speed":
        return course["tic"], course[name]
    speed_scale = course["scene"].speed_scale if course["scene"] else 1
    return course["tic"][1:], speed_scale * np.hypot(np.diff(course["x"]), np.diff(course["y"])) / np.diff(
        course["tic"]
    )


def _draw_mean(axes: Axes, curves: list[tuple[np.ndarray, np.ndarray]], colour: Any) -> None:
    """Draws the mean of those that exist at each tic, and shades the middle 80 per cent."""
    tics = np.unique(np.concatenate([own for own, _ in curves]))
    tics = tics[:: len(tics) // POINTS_IN_A_CURVE + 1]
    values = np.array([np.interp(tics, *curve, left=np.nan, right=np.nan) for curve in curves])
    axes.fill_between(tics, *np.nanquantile(values, (0.1, 0.9), axis=0), color=colour, alpha=0.15, linewidth=0)
    axes.plot(tics, np.nanmean(values, axis=0), color=colour, linewidth=1.4)


def _draw_by_tic(axes: Axes, courses: list[Row], styles: Styles, name: str) -> bool:
    """Says whether there were so many courses that it drew their means."""
    alike = defaultdict(list)
    for course in (course for course in courses if len(course["tic"]) > 1):
        alike[styles.of(course)[0]].append(_against_time(course, name))
    if max(map(len, alike.values()), default=0) <= MOST_LINES_BY_TIC:
        _draw(axes, courses, styles, lambda one: _against_time(one, name), has_ends=False)
        return False
    for colour, curves in alike.items():
        _draw_mean(axes, curves, colour)
    return True


def against_time(rows: Rows, courses: Courses, key: Quantity | None, names: Sequence[str]) -> Chart:
    """Draws a row of panels for each of the first few groups, with a panel for each state."""
    changes = [name for name in AGAINST_TIME[1:3] if any(np.ptp(course[name]) > 0 for course in courses.all)]
    names, moving = names or ["speed", *changes], [course for course in courses.all if _moves(course)] or courses.all
    groups = list(dict.fromkeys(course["group"] for course in moving))[:MOST_GROUPS_BY_TIC]
    drawn, key = (
        [course for course in courses.all if course["group"] in groups],
        key or _colouring(rows, Courses([(None, courses.all)], []), None),
    )
    title, styles = f"Against time, in {_runs_text(drawn)}", Styles(drawn, key, has_dashes=False)
    figure, all_axes = panels(title, len(groups) * len(names), columns=len(names) if len(names) > 1 else 0)
    has_scenes, has_means = all(scene for scene, _ in courses.levels), False
    speed_unit = rows.outcomes["top_speed"].unit if has_scenes else f"{rows.outcomes['x'].unit} per tic"
    for number, axes in enumerate(all_axes):
        group, name = groups[number // len(names)], names[number % len(names)]
        own = [course for course in drawn if course["group"] == group]
        has_means |= _draw_by_tic(axes, own, styles, name)
        label_axes(axes, "tic", f"speed ({speed_unit})" if name == "speed" else rows.outcomes[name].label)
        axes.set_title(legible(group))
        axes.grid(alpha=0.25)
    if key:
        styles.explain(figure, {})
    remarks = ["A speed is that of the horizontal move."] * ("speed" in names)
    remarks += ["A shaded curve is a mean, with the middle 80 % of the values around it."] * has_means
    return Chart(title, figure, groups, " ".join(remarks), courses.omissions)
