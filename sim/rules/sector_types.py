"""What each game's sector types and floor flats mean: the fields of `levels.records.Sector` that they set."""

from ..units import ANGLE_45, NORMAL_MOVE_FACTOR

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
