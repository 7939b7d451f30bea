"""When players and voodoo dolls first set off each special line."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ...sim.model import Plan, Scene
from ..viewing.showing import listed
from .levels import Handles
from .rows import Row

COLOUR = "#c2255c"
MOST_LABELS = 12


class Trigger(NamedTuple):
    tic: int
    run: int
    mobj: str
    line: int
    type: int


def first_triggers(run: int, plan: Plan) -> list[Trigger]:
    found: dict[tuple[str, int], Trigger] = {}
    for rows in plan.triggers(vector=True):
        for tic, mobj, kind, line, special, acted in listed(rows, "tic", "mobj", "kind", "line", "type", "acted"):
            if kind == "player" and acted is not False:
                found.setdefault((mobj, line), Trigger(tic, run, mobj, line, special))
    return list(found.values())


def by_line(triggers: Iterable[Trigger]) -> list[list[Trigger]]:
    """Gives the triggers of each mobj and line, in order of time."""
    alike = defaultdict(list)
    for one in sorted(triggers):
        alike[one.mobj, one.line, one.type].append(one)
    return list(alike.values())


def tics_text(alike: list[Trigger]) -> str:
    return " to ".join(dict.fromkeys(f"{one.tic:,}" for one in (alike[0], alike[-1])))


def _nearest_point(ends: np.ndarray, course: Row, tic: int) -> np.ndarray:
    """Gives the point of a line that is nearest to where a mobj was at a tic."""
    place, along = np.array([np.interp(tic, course["tic"], course[axis]) for axis in "xy"]), ends[1] - ends[0]
    return ends[0] + along * np.clip((place - ends[0]) @ along / max(along @ along, 1), 0, 1)


def _label_beside(axes: Axes, places: dict[str, np.ndarray]) -> None:
    """Writes the labels in a column to the right of the panel, where they hide nothing, each joined to its place."""
    leader = {"arrowstyle": "-", "color": COLOUR, "linewidth": 0.5, "alpha": 0.6, "relpos": (0, 0.5), "shrinkB": 0}
    for number, label in enumerate(sorted(places, key=lambda label: -round(places[label][1]))):
        spot = 1.02, 1 - (number + 1) / (len(places) + 2)
        axes.annotate(label, tuple(places[label]), spot, textcoords="axes fraction", va="center", arrowprops=leader)


def draw_triggers(axes: Axes, scene: Scene, courses: list[Row], triggers: Iterable[Trigger]) -> Handles:
    """Colours the lines that these courses set off. If there are few, each is labelled with its tics."""
    course_of = {(course["run"], course["mobj"]): course for course in courses}
    lines = by_line(one for one in triggers if (one.run, one.mobj) in course_of)
    places = {}
    for alike in lines:
        first, ends = alike[0], scene.lines[alike[0].line].reshape(2, 2).astype(float)
        axes.plot(*ends.T, color=COLOUR, linewidth=1.6, zorder=1.5, scalex=False, scaley=False)
        label = f"tic {tics_text(alike)}: line {first.line} (type {first.type})"
        places[label] = _nearest_point(ends, course_of[first.run, first.mobj], first.tic)
    if len(places) <= MOST_LABELS:
        _label_beside(axes, places)
    return {"line that is set off": Line2D([], [], color=COLOUR)} if lines else {}
