"""Reads a map's things into one form for every format, with the tests that P_SpawnMapThing makes of their flags."""

from collections.abc import Mapping

import numpy as np

from ..fixed import FRACUNIT
from ..ports.readers import MapFormat, Reader

PLAYER_START = 1
HELPER = -0x80000000  # A start that becomes one of MBF's dogs is given this type, which no map uses.
THING = np.dtype(
    [
        *((name, np.float64) for name in ("x", "y", "rise")),  # These are in map units, and exact in 16.16.
        *((name, np.int32) for name in ("angle", "type", "id", "special")),
        # Each has a bit for every skill or class in which the thing spawns in single player.
        *((name, np.int32) for name in ("skills", "classes")),
        # UDMF can give these in 16.16. Each multiplies the usual value, or if it is negative takes its place.
        *((name, np.int32) for name in ("gravity", "health")),
        *((name, np.bool_) for name in ("is_ambush", "is_friend", "is_dormant")),
    ]
)

SKILL_BITS = {skill: 1 << skill - 1 for skill in range(1, 6)}
SKILL_FLAGS = {1: 0x1, 2: 0x1, 3: 0x2, 4: 0x4, 5: 0x4}  # Binary maps have three flags for five skills.
EVERY_CLASS = 0x7
AMBUSH, MULTIPLAYER_ONLY = 0x8, 0x10
FRIEND, RESERVED = 0x80, 0x100  # Old editors set the reserved bit, and with it junk in MBF's.
HEXEN_DORMANT, HEXEN_CLASS_SHIFT, HEXEN_SINGLE_PLAYER = 0x10, 5, 0x100


def things_of(columns: Mapping[str, np.ndarray], hub_entrance: np.ndarray | int = 0) -> np.ndarray:
    """Packs columns as `THING`. A player start with a `hub_entrance` is for arrivals from another map, and is void."""
    things = np.zeros(len(columns["type"]), THING)
    things["classes"], things["gravity"], things["health"] = EVERY_CLASS, FRACUNIT, FRACUNIT
    for name, column in columns.items():
        things[name] = column
    is_start = things["type"] == PLAYER_START
    things["rise"] *= ~is_start
    things["type"][is_start & (hub_entrance != 0)] = 0
    return things


def read_things(stored: np.ndarray, map_format: MapFormat, reader: Reader) -> np.ndarray:
    columns, flags = {name: stored[name] for name in ("x", "y", "angle", "type")}, stored["flags"]
    skills = np.sum([(flags & flag != 0) * SKILL_BITS[skill] for skill, flag in SKILL_FLAGS.items()], axis=0)
    columns["is_ambush"] = flags & AMBUSH != 0
    if map_format is MapFormat.DOOM:
        columns["is_friend"] = flags & (FRIEND | RESERVED) == FRIEND
        return things_of(columns | {"skills": skills * (flags & MULTIPLAYER_ONLY == 0)})
    columns |= {"id": stored["id"], "rise": stored["rise"], "special": stored["special"]}
    columns["is_dormant"] = flags & HEXEN_DORMANT != 0
    if reader.has_classes:
        columns["classes"] = flags >> HEXEN_CLASS_SHIFT & EVERY_CLASS
    return things_of(columns | {"skills": skills * (flags & HEXEN_SINGLE_PLAYER != 0)}, stored["start"])
