"""Noting when each mobj first reaches the scenario's goal."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ..state.mobj import Mobj
from ..state.script import Setup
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


@kernel
def note_goal(world: World, mobj: Mobj, tally: Tally, dx: int, dy: int, tic: int) -> None:
    """The whole of a tic's rise or fall counts, since the engine moves sideways first, at the old height."""
    goal = world.setup
    is_level = goal.low <= max(mobj.z, tally.z) and min(mobj.z, tally.z) <= goal.high
    if tally.goal_tic == NONE and is_level and _move_meets_goal(goal, mobj.x, mobj.y, dx, dy):
        tally.goal_tic = tic
