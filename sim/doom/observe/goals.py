"""Noting when each mobj first reaches the scenario's goal."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ..level.records import Line
from ..state.mobj import Mobj
from ..state.script import GoalSort, Setup
from ..state.tally import Tally
from ..state.world import World


@inlined
def _move_meets_goal(goal: Setup, x: int, y: int, dx: int, dy: int) -> bool:
    """Says whether the straight move that ended at (x, y) met the goal, as seen from above."""
    west, east = max(goal.west - x, min(-dx, 0)), min(goal.east - x, max(-dx, 0))
    south, north = max(goal.south - y, min(-dy, 0)), min(goal.north - y, max(-dy, 0))
    if west > east or south > north:
        return False
    # What is left of the goal is within the move's bounding box. The move misses it if it is all on one side.
    south_part, north_part, west_part, east_part = (
        float(south) * dx,
        float(north) * dx,
        float(west) * dy,
        float(east) * dy,
    )
    reaches_left = max(south_part, north_part) >= min(west_part, east_part)
    return reaches_left and min(south_part, north_part) <= max(west_part, east_part)


@inlined
def _is_left_of(dx: int, dy: int, x: int, y: int) -> bool:
    return float(dx) * y > float(dy) * x


@inlined
def _move_crosses_line(line: Line, x: int, y: int, dx: int, dy: int) -> bool:
    """Says whether the straight move that ended at (x, y) changed sides between the line's ends."""
    east, north = x - line.x, y - line.y
    if _is_left_of(line.dx, line.dy, east, north) == _is_left_of(line.dx, line.dy, east - dx, north - dy):
        return False
    to_start, to_end = (
        float(dx) * north - float(dy) * east,
        float(dx) * (north - line.dy) - float(dy) * (east - line.dx),
    )
    return min(to_start, to_end) <= 0 <= max(to_start, to_end)


@kernel
def note_goal(world: World, mobj: Mobj, tally: Tally, dx: int, dy: int, tic: int) -> None:
    """The whole of a tic's rise or fall counts, since the engine moves sideways first, at the old height."""
    goal = world.setup
    if tally.goal_tic != NONE:
        return
    if goal.goal_sort == GoalSort.SECTOR:
        has_arrived = mobj.sector == goal.goal_index
    elif goal.goal_sort == GoalSort.LINE:
        has_arrived = _move_crosses_line(world.level.lines[goal.goal_index], mobj.x, mobj.y, dx, dy)
    else:
        is_level = goal.low <= max(mobj.z, tally.z) and min(mobj.z, tally.z) <= goal.high
        has_arrived = is_level and _move_meets_goal(goal, mobj.x, mobj.y, dx, dy)
    if has_arrived:
        tally.goal_tic = tic
