"""The unit of each setting, for the axes of figures."""

from ...model import Key
from .columns import SPEED, UNITS

_BY_LAST_WORD = {
    **dict.fromkeys(("x", "y", "z", "length", "radius", "height", "spacing", "width", "depth"), UNITS),
    **dict.fromkeys(("west", "east", "south", "north", "low", "high"), UNITS),
    **dict.fromkeys(("momx", "momy", "momz", "stop_speed", "jump_speed"), SPEED),
    **dict.fromkeys(("gravity", "air_thrust"), f"{SPEED}\N{SUPERSCRIPT TWO}"),
    **dict.fromkeys(("friction", "base_friction", "air_friction"), "momentum kept per tic"),
    **dict.fromkeys(("tic", "tics", "every"), "tics"),
    **dict.fromkeys(("health", "amount", "damage"), "hit points"),
    **dict.fromkeys(("forward", "side", "fly"), "ticcmd units"),
    "turn": "65536ths of a turn per tic",
    "move_factor": f"65536ths of {SPEED}\N{SUPERSCRIPT TWO}",
    "speed": f"{UNITS} per step",
    "angle": "degrees",
}


def unit_of_setting(key: Key) -> str:
    match key:
        case ("map", "lengths", _) | ("events", _, "floor" | "ceiling"):
            return UNITS
        case ("events", _, "x" | "y" | "z"):
            return SPEED
    return _BY_LAST_WORD.get(key[-1], "")
