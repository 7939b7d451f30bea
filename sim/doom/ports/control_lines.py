"""Lines that act on the sectors with their tag, and each port's formula for a friction line."""

import enum

import numpy as np

from ...batch.values import Value
from ..fixed import FRACUNIT, NORMAL_FRICTION, truncated

ICE_LENGTH, MUD_LENGTH = 189, 67  # what Boom's developers gave as equal to their first ice and mud
LEAST_MOVE_FACTOR = 32
FRICTION_PER_128_UNITS = 0x1EB8


class Control(enum.Enum):
    FRICTION = "friction lines"
    CONVEYOR = "conveyor lines"
    WIND = "wind lines"
    CURRENT = "current lines"
    POINT_PUSHER = "point pushers"
    DEEP_WATER = "deep water"
    SWIMMING_WATER = "water to swim in"
    GUST = "Heretic's wind, along a line"
    FLOW = "Heretic's current, along a line"
    RISING_CURRENT = "currents upwards"
    SINKING_CURRENT = "currents downwards"
    RISING_WIND = "winds upwards"
    SINKING_WIND = "winds downwards"


BOOM_LINES = {
    223: Control.FRICTION,
    224: Control.WIND,
    225: Control.CURRENT,
    226: Control.POINT_PUSHER,
    242: Control.DEEP_WATER,
    252: Control.CONVEYOR,
    253: Control.CONVEYOR,
}
ETERNITY_LINES = BOOM_LINES | {293: Control.GUST, 294: Control.FLOW}
LEGACY_LINES = BOOM_LINES | {
    280: Control.SWIMMING_WATER,
    292: Control.RISING_CURRENT,
    293: Control.SINKING_CURRENT,
    294: Control.RISING_WIND,
    295: Control.SINKING_WIND,
}
HEXEN_NUMBERED_LINES = {
    209: Control.DEEP_WATER,
    218: Control.WIND,
    219: Control.FRICTION,
    220: Control.CURRENT,
    223: Control.CONVEYOR,
    227: Control.POINT_PUSHER,
}


def _friction(length: Value, at_zero: int) -> Value:
    return at_zero + truncated(FRICTION_PER_128_UNITS * np.asarray(length, np.int64), 0x80)


def _mud_factor(friction: Value) -> Value:
    return truncated((friction - 0xDB34) * 0xA, 0x80)


def _boom_factor(friction: Value) -> Value:
    return np.where(friction > NORMAL_FRICTION, truncated((0x10092 - friction) * 0x70, 0x158), _mud_factor(friction))


def _limited(friction: Value, move_factor: Value) -> dict[str, Value]:
    return {"friction": np.clip(friction, 0, FRACUNIT), "move_factor": np.maximum(move_factor, LEAST_MOVE_FACTOR)}


def boom_surface(length: Value) -> dict[str, Value]:
    """Nothing is limited, so short and long lines reverse the controls."""
    friction = _friction(length, 0xD000)
    return {"friction": friction, "move_factor": _boom_factor(friction)}


def mbf_surface(length: Value) -> dict[str, Value]:
    return _limited(**boom_surface(length))


def legacy_surface(length: Value) -> dict[str, Value]:
    """Length 100 has ordinary friction, but mud's move factor."""
    friction = np.minimum(_friction(length, 0xD001), FRACUNIT)
    return _limited(friction, _boom_factor(friction))


def _gripping(friction: Value, least_ice: int) -> dict[str, Value]:
    friction = np.clip(friction, 0, FRACUNIT)
    on_ice = (0x10092 - friction) * 1024 // 4352 + 568
    return _limited(friction, np.where(friction >= least_ice, on_ice, _mud_factor(friction)))


def zdoom_surface(amount: Value) -> dict[str, Value]:
    """100 is ordinary floor, and ice grips more than Boom's."""
    return _gripping(_friction(amount, 0xD001), NORMAL_FRICTION)


def terrain_surface(friction: float) -> dict[str, Value]:
    """1.0 slides as ordinary floor does, but has mud's move factor."""
    product = int(np.clip(FRICTION_PER_128_UNITS * (friction * 100), -(2**31), 2**31))
    return _gripping(truncated(product, 0x80) + 0xD001, NORMAL_FRICTION + 1)
