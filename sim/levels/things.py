"""A map's things, alike for every format."""

import numpy as np

from ..rules.readers import MapFormat

PLAYER_START = 1
THING = np.dtype([(name, np.int32) for name in ("x", "y", "rise", "angle", "type", "skills", "classes")])

SKILL_BITS = 0x7
EVERY_CLASS = 0x7
MULTIPLAYER_ONLY = 0x10
HEXEN_CLASS_SHIFT, HEXEN_SINGLE_PLAYER = 5, 0x100


def read_things(stored: np.ndarray, map_format: MapFormat) -> np.ndarray:
    """`skills` and `classes` have a bit for each in which a single player would meet the thing."""
    things, flags = np.zeros(len(stored), THING), stored["flags"]
    for field in "x", "y", "angle", "type":
        things[field] = stored[field]
    if map_format is MapFormat.DOOM:
        things["skills"], things["classes"] = (flags & SKILL_BITS) * (flags & MULTIPLAYER_ONLY == 0), EVERY_CLASS
        return things
    things["skills"] = (flags & SKILL_BITS) * (flags & HEXEN_SINGLE_PLAYER != 0)
    things["classes"] = flags >> HEXEN_CLASS_SHIFT & EVERY_CLASS
    is_start = things["type"] == PLAYER_START
    things["rise"] = stored["rise"] * ~is_start
    things["type"][is_start & (stored["start"] != 0)] = 0  # for arriving from another map of the hub
    return things
