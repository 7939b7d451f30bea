"""The columns that the fixed-point ports report, and the buffers that kernels write them to."""

import typing
from collections.abc import Sequence

import numpy as np

from ..jit.structs import allocate, dtype_of, fields_of, point
from ..model import Column, Rows, Values
from . import records
from .labels import Labels

UNITS, SPEED = "map units", "map units per tic"
_STORED = "It is stored after friction, so it is less than the last move: a run moves 16.67 a tic but stores 15.10"

NAME_COLUMNS = (
    Column("mobj", "Its name in [mobjs]. A member of a crowd is name[number], and a map's thing is thing[number]"),
    Column("group", "Its name without the number"),
    Column("kind", "Its kind"),
)
STATE_COLUMNS = (
    Column("x", "East of the origin", UNITS),
    Column("y", "North of the origin", UNITS),
    Column("z", "The height of its feet", UNITS),
    Column("momx", f"Momentum to the east. {_STORED}", SPEED),
    Column("momy", f"Momentum to the north. {_STORED}", SPEED),
    Column("momz", "Momentum upwards", SPEED),
    Column("angle", "Where it faces, anticlockwise from east", "degrees"),
    Column("health", "At 0 or less it is dead", "hit points"),
)
OUTCOME_COLUMNS = (
    *NAME_COLUMNS,
    *STATE_COLUMNS,
    Column("distance", "The length of its horizontal path", UNITS),
    Column("top_speed", "The furthest that it moved horizontally in one tic", SPEED),
    Column(
        "coast_distance", "Its path from its last key, step, knock or push until it stopped; null if it has not", UNITS
    ),
    Column("coast_tics", "How long that took; null if it has not stopped", "tics"),
    Column("stop_tic", "The tic from which it stayed at rest; null if it is still moving at the end", "tics"),
    Column("top_z", "The highest that its feet were", UNITS),
    Column("highest_ledge", "top_z and its tallest step: the highest floor that it could have got on to", UNITS),
    Column("air_distance", "Its horizontal path in the tics that it began above its floor", UNITS),
    Column("air_tics", "The tics that it ended above its floor", "tics"),
    Column("longest_fall", "The furthest that it ended a stay in the air below where it began it", UNITS),
    Column("fell", "That is more than the tallest step that it can climb"),
    Column(
        "goal_tic",
        "The tics run when it first reached [goal], by its centre and its feet; null if it never did",
        "tics",
    ),
    Column("wall_hits", "The tics in which a wall, step, ledge or ceiling refused one of its moves", "tics"),
    Column("thing_hits", "The tics in which another mobj refused one of its moves", "tics"),
    Column("removed", "It has left the world, as a spent missile does. The row holds its last state"),
    Column("unsimulated", "The first special that it set off which moves things in the engine, and not here"),
)
TRACE_COLUMNS = (
    Column("tic", "The number of tics run; 0 is the state after loading", "tics"),
    *NAME_COLUMNS,
    *STATE_COLUMNS,
)
_MAY_BE_ABSENT = ("coast_distance", "coast_tics", "stop_tic", "goal_tic")


def _special_name(code: int) -> str:
    return f"line type {code}" if code > 0 else f"sector type {-code}"


class RowBuffer:
    def __init__(self, columns: Sequence[Column], labels: Labels, capacity: int) -> None:
        self._columns, self._labels, self.capacity = columns, labels, capacity
        self.record = allocate(records.Rows, 1)
        written = {"world", "label", "tic", *(column.name for column in columns)}
        self._arrays = {
            name: np.empty(capacity, dtype_of(typing.get_args(annotation)[0]))
            for name, (annotation, _) in fields_of(records.Rows).items()
            if name in written
        }
        for name, array in self._arrays.items():
            point(self.record, name, array)

    def __len__(self) -> int:
        return int(self.record["count"][0])

    def _values(self, name: str) -> Values:
        labels = self._labels
        choices = {"mobj": labels.names, "group": labels.group_names, "kind": labels.kinds}.get(name)
        data = self._arrays["label" if choices is not None else name][: len(self)]
        if name == "unsimulated":
            codes = np.unique(data[data != 0]).tolist() or [0]
            return Values(np.searchsorted(codes, data) % len(codes), list(map(_special_name, codes)), data == 0)
        return Values(data, choices, data < 0 if name in _MAY_BE_ABSENT else None)

    def rows(self) -> Rows:
        return Rows(self._arrays["world"][: len(self)], {one.name: self._values(one.name) for one in self._columns})
