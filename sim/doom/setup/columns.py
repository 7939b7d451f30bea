"""The columns that the fixed-point ports report."""

import numpy as np

from ...batch.rows import NAME_COLUMNS, TIC, RowFormat, absent_if_negative
from ...model import Column, Values
from ..state.tally import Rows

UNITS, SPEED = "map units", "map units per tic"
_STORED = "It is stored after friction, so it is less than the last move: a run moves 16.67 a tic but stores 15.10"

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
    Column("goal_tic", "When it first reached [goal], by its centre and its feet; null if it never did", "tics"),
    Column("wall_hits", "The tics in which a wall, step, ledge or ceiling refused one of its moves", "tics"),
    Column("thing_hits", "The tics in which another mobj refused one of its moves", "tics"),
    Column("removed", "It has left the world, as a spent missile does. The row holds its last state"),
    Column(
        "starts_in_void",
        "The scenario put it outside every room of the map, where no player could be",
        caveat="Some mobjs start outside the map, so their figures mean little. See the column starts_in_void.",
    ),
    Column(
        "unsimulated",
        "The first special that it set off which moves things in the engine, and not here",
        caveat="Some runs set off specials that are not simulated ({}). See the column unsimulated.",
    ),
)
TRACE_COLUMNS = (TIC, *NAME_COLUMNS, *STATE_COLUMNS)


def _specials(data: np.ndarray) -> Values:
    codes = np.unique(data[data != 0]).tolist() or [0]
    names = [f"line type {code}" if code > 0 else f"sector type {-code}" for code in codes]
    return Values(np.searchsorted(codes, data) % len(codes), names, data == 0)


_MAY_BE_ABSENT = dict.fromkeys(("coast_distance", "coast_tics", "stop_tic", "goal_tic"), absent_if_negative)
ROW_FORMAT = RowFormat(Rows, OUTCOME_COLUMNS, TRACE_COLUMNS, _MAY_BE_ABSENT | {"unsimulated": _specials})
