"""Clearances on the ground are kept, since the next player who comes that way can use them too."""

import math

from ...jit.compiler import inlined
from ...jit.primitives import copy, span
from ...jit.structs import Table
from ..state import KEPT_ACROSS, KEPT_IN_A_SQUARE, Clearance, Fleet, Player
from .clearance import height_in, is_over


@inlined
def _kept_near(fleet: Fleet, x: float, y: float) -> Table[Clearance]:
    if len(fleet.kept) == 0:
        return fleet.kept
    square = (math.floor(y) & KEPT_ACROSS - 1) * KEPT_ACROSS + (math.floor(x) & KEPT_ACROSS - 1)
    return span(fleet.kept, square * KEPT_IN_A_SQUARE, (square + 1) * KEPT_IN_A_SQUARE)


@inlined
def _owner(player: Player) -> int:
    return 1 + player.is_crouched


@inlined
def keep(fleet: Fleet, player: Player, x: float, y: float) -> None:
    """The one just surveyed goes first, and the oldest is forgotten."""
    kept = _kept_near(fleet, x, y)
    if len(kept) == 0:
        return
    fleet.surveyed.owner = _owner(player)
    for place in range(len(kept) - 1, 0, -1):
        if kept[place - 1].owner != 0:
            copy(kept[place], kept[place - 1])
    copy(kept[0], fleet.surveyed)


@inlined
def recall(fleet: Fleet, player: Player, x: float, y: float, z: float, reach: float) -> Clearance:
    """One whose ground at x and y is within `reach` of z, or else `fleet.nowhere`."""
    for clearance in _kept_near(fleet, x, y):
        if clearance.owner == _owner(player) and is_over(clearance, x, y):
            height = height_in(clearance, x, y)
            if clearance.low <= height <= clearance.high and abs(height - z) <= reach:
                return clearance
    return fleet.nowhere
