"""What `view` shows: one run or two, and what happened in them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...sim.errors import InputError
from ...sim.model import Plan, Rows
from ..names import as_known
from .film import MOST_FRAMES, Film, TooManyRowsError, filmed
from .geometry import heading_to_wall

MOST_MARKS = 4000
SORTS = ("trigger", "goal", "death", "hit")  # If there are too many marks, the later sorts are left out first.
VERBS = {"cross": "crosses", "use": "uses", "shoot": "shoots"}


class Mark(NamedTuple):
    tic: int
    sort: str
    mobj: str
    text: str
    line: int = -1


@dataclass(frozen=True)
class Side:
    label: str
    plan: Plan
    outcomes: Rows

    @property
    def last_tic(self) -> int:
        return (
            int(self.outcomes.columns["last_tic"].data.max(initial=0)) if len(self.outcomes.worlds) else self.plan.tics
        )


class Divergence(NamedTuple):
    tic: int
    mobj: str


@dataclass(frozen=True)
class Showing:
    title: str
    sides: Sequence[Side]
    films: Sequence[Film]
    subject: str  # This mobj is chosen at first.
    divergence: Divergence | None
    stride: int  # There are so many tics between frames.
    caveats: Sequence[str]

    @property
    def verdict(self) -> str:
        if len(self.sides) == 1:
            return ""
        if not self.divergence:
            return "The two runs are the same in every tic."
        return f"The runs diverge at tic {self.divergence.tic:,}, in {self.divergence.mobj}."

    @property
    def omissions(self) -> list[str]:
        thinned = [f"It shows one tic in {self.stride:,}. Choose a shorter stretch with --tics."] * (self.stride > 1)
        stride = max(film.mobj_stride for film in self.films)
        return thinned + [f"It shows one in {stride:,} of the members of each crowd."] * (stride > 1)

    def action(self) -> tuple[float, float, float, float]:
        west, east, south, north = zip(*(film.action() for film in self.films), strict=True)
        return min(west), max(east), min(south), max(north)

    def wall_heading(self) -> float | None:
        """Gives the direction of a face that the subject ends beside. A side view should then look along that face."""
        film = next(film for film in self.films if self.subject in film.mobjs.names)
        if not film.scene.faces:
            return None
        end = {name: one[-1] for name, one in film.tracks.course(film.mobjs.names.index(self.subject)).items()}
        return heading_to_wall(film.scene, end["x"], end["y"], 1.5 * end["radius"])


def listed(rows: Rows, *names: str) -> Iterator[tuple]:
    """Gives some columns of each row, as Python's own values."""

    def values(name: str) -> list:
        one = rows.columns[name]
        data = one.data if one.choices is None else np.array(one.choices, object)[one.data]
        return np.ma.array(data, mask=False if one.is_absent is None else one.is_absent).tolist()

    return zip(*map(values, names), strict=True)


def _triggers(side: Side) -> Iterator[Mark]:
    """Monsters try lines all the time, so only a player's or a doll's attempts are marked if they have no effect."""
    for rows in side.plan.triggers(vector=True):
        for tic, mobj, kind, line, special, how, acted in listed(
            rows, "tic", "mobj", "kind", "line", "type", "how", "acted"
        ):
            if acted is not False or kind == "player":
                sequel = {True: "", False: ", to no effect", None: ", which is not simulated"}[acted]
                yield Mark(
                    tic, "trigger", mobj, f"{VERBS.get(how, 'sets off')} line {line} (type {special}){sequel}", line
                )


def _wounds(film: Film) -> Iterator[Mark]:
    health, owners = film.tracks.columns["health"], film.tracks.owners
    rows = 1 + np.flatnonzero((health[1:] < health[:-1]) & (health[:-1] > 0) & (owners[1:] == owners[:-1]))
    for row in rows.tolist():
        tic, mobj = int(film.tics[film.tracks.columns["frame"][row]]), film.mobjs.names[owners[row]]
        if health[row] <= 0:
            yield Mark(tic, "death", mobj, "dies")
        else:
            yield Mark(tic, "hit", mobj, f"loses {health[row - 1] - health[row]:.4g} health")


def marks_of(side: Side, film: Film) -> tuple[list[Mark], int]:
    """Gives the marks in order of tic, and how many more there were."""
    arrivals = listed(side.outcomes, "goal_tic", "mobj")
    goals = (Mark(tic, "goal", mobj, "reaches the goal") for tic, mobj in arrivals if tic is not None)
    marks = [one for one in (*_triggers(side), *goals, *_wounds(film)) if film.tics[0] <= one.tic <= film.tics[-1]]
    marks.sort(key=lambda mark: SORTS.index(mark.sort))
    return sorted(marks[:MOST_MARKS]), max(len(marks) - MOST_MARKS, 0)


def _films(sides: Sequence[Side], tics: range, wanted: Sequence[int], most_rows: float) -> list[Film]:
    def kept(side: Side) -> list[int]:
        last = min(side.last_tic, tics.stop - 1)
        return sorted({min(tic, last) for tic in (*tics, *wanted, *(one.last_tic for one in sides)) if tic >= tics[0]})

    return [filmed(side.plan, kept(side) or [side.last_tic], most_rows) for side in sides]


def showing(
    title: str,
    sides: Sequence[Side],
    tics: range | None,
    mobj: str | None,
    divergence: Divergence | None,
    caveats: Sequence[str],
    most_rows: float,
    most_frames: int = MOST_FRAMES,
) -> Showing:
    """Films the sides, with as many tics between frames as it takes for each to have at most so many rows."""
    last = max(side.last_tic for side in sides)
    first, stop = (tics.start, min(tics.stop, last + 1)) if tics else (0, last + 1)
    if first > last:
        raise InputError(f"--tics: the run ends at tic {last:,}.")
    stride = max(math.ceil((stop - first - 1) / most_frames), 1)
    wanted = [stop - 1, *([divergence.tic] if divergence else [])]
    while True:
        try:
            films = _films(sides, range(first, stop, stride), wanted, most_rows if stride < stop - first else math.inf)
            break
        except TooManyRowsError as error:
            stride = max(math.ceil(stride * error.factor), stride + 1)
    names = dict.fromkeys(name for film in films for name in film.mobjs.names)
    if not all(film.mobjs.names for film in films):
        raise InputError("there is no mobj to show in these tics.")
    if mobj:
        (mobj,) = as_known("mobj", [mobj], names)
    elif divergence and divergence.mobj in names:
        mobj = divergence.mobj
    return Showing(title, sides, films, mobj or films[0].mobjs.names[films[0].subject], divergence, stride, caveats)
