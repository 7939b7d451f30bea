"""Timing the goal. It counts in a tic if the straight segment of that tic's move meets it."""

import math

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ..play.tic import position
from ..play.vectors import Vector
from ..state import Player, Setup


@inlined
def is_seeking_goal(player: Player) -> bool:
    """In a scenario with no goal, the goal's west edge is infinite."""
    return player.setup.west < math.inf and player.goal_tic == NONE


@inlined
def _misses(start: float, end: float, least: float, most: float) -> bool:
    return (start < least and end < least) or (start > most and end > most)


@inlined
def _shares_between(start: float, end: float, least: float, most: float) -> tuple[float, float]:
    """Gives the shares of a move at which it enters and leaves a range on one axis. The two must overlap."""
    if start == end:
        return 0.0, 1.0
    first, second = (least - start) / (end - start), (most - start) / (end - start)
    return min(first, second), max(first, second)


@kernel
def _is_in_all_ranges_at_once(goal: Setup, start: Vector, end: Vector) -> bool:
    enters_x, leaves_x = _shares_between(start.x, end.x, goal.west, goal.east)
    enters_y, leaves_y = _shares_between(start.y, end.y, goal.south, goal.north)
    enters_z, leaves_z = _shares_between(start.z, end.z, goal.low, goal.high)
    return max(max(enters_x, enters_y), enters_z) <= min(min(leaves_x, leaves_y), leaves_z)


@inlined
def reaches_goal(player: Player, start: Vector, end: Vector) -> bool:
    """Tells whether a move is the player's first to meet the goal."""
    goal = player.setup
    if not is_seeking_goal(player) or _misses(start.x, end.x, goal.west, goal.east):
        return False
    if _misses(start.y, end.y, goal.south, goal.north) or _misses(start.z, end.z, goal.low, goal.high):
        return False
    return _is_in_all_ranges_at_once(goal, start, end)


@inlined
def note_goal(player: Player, start: Vector) -> None:
    """Tests the move from `start` to where the player is now."""
    if reaches_goal(player, start, position(player)):
        player.goal_tic = player.tic
