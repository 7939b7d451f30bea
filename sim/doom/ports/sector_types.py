"""What each game's sector types and floor flats mean: the fields of `levels.records.Sector` that they set."""

from ..fixed import ANGLE_45, FRACUNIT, NORMAL_MOVE_FACTOR
from ..tables import ZDOOM_TABLES

Effects = dict[str, int]

EAST, NORTH_EAST, NORTH, NORTH_WEST, WEST, SOUTH_WEST, SOUTH, SOUTH_EAST = (ANGLE_45 * eighth for eighth in range(8))
UNSIMULATED: Effects = {"is_unsimulated": True}
_TIMED_DOORS = {10: UNSIMULATED, 14: UNSIMULATED}

HERETIC_ICE: Effects = {"friction": 0xF900, "move_factor": NORMAL_MOVE_FACTOR >> 2}
HEXEN_ICE: Effects = {"friction": 0xF900, "move_factor": NORMAL_MOVE_FACTOR >> 1}


def _hurts(damage: int, interval: int = 32) -> Effects:
    return {"damage": damage, "damage_interval": interval}


def _pushes(field: str, first_type: int, angles: tuple[int, ...], strengths: tuple[int, ...]) -> dict[int, Effects]:
    """Consecutive types: each strength in each direction."""
    pushes = ({field: NORMAL_MOVE_FACTOR * size, f"{field}_angle": angle} for angle in angles for size in strengths)
    return dict(enumerate(pushes, first_type))


_WINDS = _pushes("gust", 40, (EAST, NORTH, SOUTH, WEST), (5, 10, 25))

DOOM_SECTORS = {
    4: _hurts(20),
    5: _hurts(10),
    7: _hurts(5),
    16: _hurts(20),
    11: _hurts(20) | UNSIMULATED,
    **_TIMED_DOORS,
}

HERETIC_SECTORS = {
    4: _hurts(5, 16) | {"flow": NORMAL_MOVE_FACTOR * 28, "flow_angle": EAST},
    5: _hurts(5, 16),
    7: _hurts(4),
    16: _hurts(8, 16),
    15: HERETIC_ICE,
    **_TIMED_DOORS,
    **_pushes("flow", 20, (EAST, NORTH, SOUTH, WEST), (5, 10, 25, 30, 35)),
    **_WINDS,
}
HERETIC_FLATS: dict[str, Effects] = {
    flat: {"is_liquid": True} for flat in ("FLTWAWA1", "FLTFLWW1", "FLTLAVA1", "FLATHUH1", "FLTSLUD1")
}

HEXEN_SECTORS = {
    **_pushes("flow", 201, (NORTH, EAST, SOUTH, WEST, NORTH_WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST), (5, 10, 25)),
    **_WINDS,
}
HEXEN_FLATS: dict[str, Effects] = {
    "F_033": HEXEN_ICE,
    "X_001": {"is_liquid": True, "is_scalding": True},
    "X_005": {"is_liquid": True},
    "X_009": {"is_liquid": True},
}

STRIFE_SECTORS = {15: _hurts(999, 1), **dict.fromkeys((4, 5, 7, 11, 16), UNSIMULATED), **_TIMED_DOORS}

LOOKED_UP_HERETIC_ICE = HERETIC_ICE | {"has_friction": True}
_HEXEN_NUMBERED_DOOM_TYPES = {special + 64: effects for special, effects in DOOM_SECTORS.items()}
_HEXEN_NUMBERED_LAVA = {82: _hurts(5), 83: _hurts(8), 85: _hurts(4), 104: _hurts(5)}
_HAZARDS = dict.fromkeys((105, 115, 116, 118, 196), UNSIMULATED)  # Strife's, and healing

ETERNITY_HEXEN_NUMBERED_SECTORS = {
    **_HEXEN_NUMBERED_DOOM_TYPES,
    **_HAZARDS,
    **dict.fromkeys((82, 83, 84, 85, 104, *range(201, 245)), UNSIMULATED),
    **_WINDS,
    79: LOOKED_UP_HERETIC_ICE,
}


def _ride(carry: tuple[int, int], old_strength: int, angle: int) -> Effects:
    """A carry for the player alone, and what it is at Heretic's and Hexen's own speeds."""
    old_x, old_y = ZDOOM_TABLES.polar(old_strength * FRACUNIT // 3, angle)
    return {"is_ridden": True, "ride_x": carry[0], "ride_y": carry[1], "old_ride_x": old_x, "old_ride_y": old_y}


def _rides(first_type: int, angles: tuple[int, ...], old_strengths: tuple[int, ...]) -> dict[int, Effects]:
    """Consecutive types, whose speeds double from a half on each axis involved."""
    rides = []
    for angle in angles:
        east, north = ((size > 0) - (size < 0) for size in ZDOOM_TABLES.polar(FRACUNIT, angle))
        for step, strength in enumerate(old_strengths):
            rides.append(_ride((east * FRACUNIT << step >> 1, north * FRACUNIT << step >> 1), strength, angle))
    return dict(enumerate(rides, first_type))


ZDOOM_HEXEN_NUMBERED_SECTORS = {
    **_HEXEN_NUMBERED_DOOM_TYPES,
    **_HEXEN_NUMBERED_LAVA,
    **_HAZARDS,
    **_WINDS,
    **_rides(201, (NORTH, EAST, SOUTH, WEST, NORTH_WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST), (5, 10, 25)),
    **_rides(225, (EAST, NORTH, SOUTH, WEST), (5, 10, 25, 30, 35)),
    79: {"friction": 0xF900, "move_factor": 617, "has_friction": True},
    84: _hurts(5) | _ride((4 * FRACUNIT, 0), 28, EAST),
}
ZDOOM_SECTORS = {special - 64: one for special, one in ZDOOM_HEXEN_NUMBERED_SECTORS.items() if 64 < special <= 84}
