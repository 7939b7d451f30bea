"""A film: the frames of one run. A mobj or a sector has a row only for the frames in which it changed."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...sim.model import Frame, Mobjs, Plan, Scene

MOST_FRAMES, MOST_MOBJS = 20_000, 20_000
MOST_ROWS = 3_600_000  # This is enough for 5,000 mobjs that move in each of 700 tics.
POSITION = ("x", "y", "z")
PLANES = ("floor", "ceiling", "friction")


@dataclass(frozen=True)
class Tracks:
    """The rows of some mobjs or sectors, one after another, each in order of frame."""

    numbers: np.ndarray
    starts: np.ndarray  # These say where each one's rows begin, and where the last one's end.
    ends: np.ndarray  # Each exists from the frame of its first row up to this one.
    columns: dict[str, np.ndarray]  # One of them is "frame".

    @cached_property
    def owners(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.numbers), dtype=np.int32), np.diff(self.starts))

    @cached_property
    def _keys(self) -> np.ndarray:
        return self.owners.astype(np.int64) << 32 | self.columns["frame"]

    def at(self, frame: int) -> tuple[np.ndarray, np.ndarray]:
        """Gives those that exist in a frame, and the row that holds for each."""
        present = np.flatnonzero((self.columns["frame"][self.starts[:-1]] <= frame) & (frame <= self.ends))
        return present, self._keys.searchsorted(present << 32 | frame, "right") - 1

    def course(self, index: int) -> dict[str, np.ndarray]:
        """Gives one's values in every frame in which it exists."""
        own = self.columns["frame"][self.starts[index] : self.starts[index + 1]]
        frames = np.arange(own[0], self.ends[index] + 1)
        rows = self.starts[index] + own.searchsorted(frames, "right") - 1
        return {name: column[rows] for name, column in self.columns.items()} | {"frame": frames}

    def spans(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """Gives each one's least and greatest value."""
        column, firsts = self.columns[name], self.starts[:-1]
        return np.minimum.reduceat(column, firsts), np.maximum.reduceat(column, firsts)


class _Recorder:
    def __init__(self) -> None:
        self.rows = 0
        self._parts: dict[str, list[np.ndarray]] = defaultdict(list)
        self._numbers, self._columns = np.zeros(0, np.int64), dict[str, np.ndarray]()
        self._ends: dict[int, int] = {}

    def add(self, frame: int, numbers: np.ndarray, columns: Mapping[str, np.ndarray]) -> None:
        places, is_changed = slice(None), np.zeros(len(numbers), bool)
        if not np.array_equal(numbers, self._numbers):
            self._ends |= dict.fromkeys(np.setdiff1d(self._numbers, numbers, assume_unique=True).tolist(), frame - 1)
            is_changed = ~np.isin(numbers, self._numbers, assume_unique=True)
            places = self._numbers.searchsorted(numbers).clip(max=len(self._numbers) - 1)
        for name, before in self._columns.items() if len(self._numbers) else ():
            is_changed |= before[places] != columns[name]
        self._numbers, self._columns = numbers, dict(columns)
        if len(rows := np.flatnonzero(is_changed)) or not self._parts:
            self._parts["number"].append(numbers[rows])
            self._parts["frame"].append(np.full(len(rows), frame, np.int32))
            for name, column in columns.items():
                self._parts[name].append(column[rows].astype(np.float64 if name in POSITION else np.float32))
            self.rows += len(rows)

    def tracks(self, last_frame: int) -> Tracks:
        numbers = np.concatenate(self._parts.pop("number"))
        order = np.argsort(numbers, kind="stable")
        numbers, starts = np.unique(numbers[order], return_index=True)
        columns = {name: np.concatenate(self._parts.pop(name))[order] for name in list(self._parts)}
        ends = np.array([self._ends.get(number, last_frame) for number in numbers.tolist()], np.int32)
        return Tracks(numbers, np.append(starts, len(order)), ends, columns)


@dataclass(frozen=True)
class Film:
    scene: Scene
    tics: np.ndarray  # This has the tic of each frame.
    mobjs: Mobjs
    tracks: Tracks
    planes: Tracks | None  # These are of the sectors.
    mobj_stride: int  # Of the members of crowds, it has one in so many.

    @cached_property
    def travel(self) -> np.ndarray:
        """Gives how far each mobj ranged. Height counts for more, since there is usually less of it."""
        x, y, z = (high - low for low, high in map(self.tracks.spans, POSITION))
        return np.hypot(x, y) + 4 * z

    @cached_property
    def subject(self) -> int:
        """Gives the mobj that most deserves a close look: of those that move, a player, a doll or a named one."""
        names, groups, _, roles = map(np.array, self.mobjs)
        rank = np.select([roles == "player", roles == "doll", names == groups, roles == "monster"], [4, 3, 2, 1], 0)
        return int(np.lexsort((self.travel, rank, (self.travel > 0) & (rank > 0)))[-1])

    @cached_property
    def moving_sectors(self) -> np.ndarray:
        if not self.planes:
            return np.zeros(0, np.int64)
        return np.flatnonzero(np.any([np.not_equal(*self.planes.spans(name)) for name in PLANES[:2]], axis=0))

    def action(self) -> tuple[float, float, float, float]:
        """Gives the west, east, south and north edges of what moves. Where a player roams a map, that is its route."""
        names, groups, _, roles = map(np.array, self.mobjs)
        is_actor = np.isin(roles, ("player", "doll", "monster")) & (groups != "thing") | (names == groups)
        is_actor |= np.isin(roles, ("player", "doll")) & (self.travel > 0)
        is_actor &= (self.travel > 0) | (roles != "player") | (self.travel[roles == "doll"].sum() == 0)
        is_actor[self.subject] = True
        rows = is_actor[self.tracks.owners]
        living = rows & (self.tracks.columns["health"] > 0)  # A corpse may slide far from the action.
        x, y = (self.tracks.columns[axis][living if living.any() else rows] for axis in "xy")
        west, east, south, north = x.min(), x.max(), y.min(), y.max()
        margin = max(0.06 * max(east - west, north - south), 4 * self.tracks.spans("radius")[1][is_actor].max())
        return float(west - margin), float(east + margin), float(south - margin), float(north + margin)


class TooManyRowsError(Exception):
    """The film would be about `factor` times as large as is allowed."""

    def __init__(self, factor: float) -> None:
        self.factor = factor


def _thinned(frame: Frame, stride: int, named: np.ndarray) -> Frame:
    kept = np.flatnonzero((frame.numbers % stride == 0) | np.isin(frame.numbers, named))
    return frame._replace(numbers=frame.numbers[kept], columns={key: one[kept] for key, one in frame.columns.items()})


def filmed(plan: Plan, tics: Sequence[int], most_rows: float = math.inf) -> Film:
    """Runs a plan of one world. The run must last until the last of the tics."""
    watcher, mobjs, sectors = plan.watcher(), _Recorder(), _Recorder()
    first = watcher.frame_at(tics[0])
    stride, named = math.ceil(len(first.numbers) / MOST_MOBJS) or 1, first.numbers[:0]
    if stride > 1:
        names, groups, *_ = watcher.mobjs(first.numbers)
        named = first.numbers[np.array(names) == np.array(groups)]
    for number, tic in enumerate(tics):
        frame = watcher.frame_at(tic)
        frame = _thinned(frame, stride, named) if stride > 1 else frame
        mobjs.add(number, frame.numbers, frame.columns)
        if frame.sectors is not None:
            sectors.add(number, np.arange(len(frame.sectors)), dict(zip(PLANES, frame.sectors.T, strict=True)))
        if mobjs.rows + sectors.rows > most_rows and len(tics) > 3:
            raise TooManyRowsError(len(tics) / (number + 1))
    tracks, planes = mobjs.tracks(len(tics) - 1), sectors.tracks(len(tics) - 1) if sectors.rows else None
    return Film(plan.scene(), np.array(tics), watcher.mobjs(tracks.numbers), tracks, planes, stride)
