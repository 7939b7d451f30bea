"""The sorts of control line, and Boom's formula for a friction line, on which every later port builds.

A control line acts on the sectors that have its tag. Each engine's file gives its own line types and formula.
"""

import enum

import numpy as np

from ...batch.values import Value
from ..fixed import FRACUNIT, ORIG_FRICTION, truncated

# Boom's developers gave these line lengths as equal to their first ice and mud, sector types 18 and 19.
ICE_LENGTH, MUD_LENGTH = 189, 67
LEAST_MOVE_FACTOR = 32
FRICTION_PER_128_UNITS = 0x1EB8


class Control(enum.Enum):
    """What a control line does to the sectors with its tag. Each value is the name that messages use."""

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
    CONVEYOR_COPY = "lines that copy a conveyor"
    GRAVITY = "lines that set gravity"
    DAMAGE = "lines that set damage"
    STATIC_INIT = "Static_Init"  # Its second argument makes it one of the last two, or something harmless.


# These are Transfer_Heights, Sector_SetWind, Sector_SetFriction, Sector_SetCurrent, Scroll_Floor and
# PointPush_SetForce, the specials that stand for Boom's lines in Hexen format and UDMF.
HEXEN_NUMBERED_LINES = {
    209: Control.DEEP_WATER,
    218: Control.WIND,
    219: Control.FRICTION,
    220: Control.CURRENT,
    223: Control.CONVEYOR,
    227: Control.POINT_PUSHER,
}


def friction_of_length(length: Value, at_zero: int) -> Value:
    """P_SpawnFriction's friction for a line of this length. Ports differ in the value at length 0."""
    return at_zero + truncated(FRICTION_PER_128_UNITS * np.asarray(length, np.int64), 0x80)


def mud_move_factor(friction: Value) -> Value:
    """P_SpawnFriction's move factor for mud."""
    return truncated((friction - 0xDB34) * 0xA, 0x80)


def boom_move_factor(friction: Value) -> Value:
    """P_SpawnFriction's move factor: ice has more friction than ORIG_FRICTION, and the rest is mud."""
    return np.where(friction > ORIG_FRICTION, truncated((0x10092 - friction) * 0x70, 0x158), mud_move_factor(friction))


def clamped(friction: Value, move_factor: Value) -> dict[str, Value]:
    """MBF's limits, which keep a floor from adding speed or reversing the controls."""
    return {"friction": np.clip(friction, 0, FRACUNIT), "move_factor": np.maximum(move_factor, LEAST_MOVE_FACTOR)}


def boom_surface(length: Value) -> dict[str, Value]:
    """Boom's P_SpawnFriction. It has no limits, so very short and very long lines reverse the controls."""
    friction = friction_of_length(length, 0xD000)
    return {"friction": friction, "move_factor": boom_move_factor(friction)}
