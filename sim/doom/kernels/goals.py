"""Noting when each mobj first reaches the scenario's goal."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ..state import Box, Mobj, World


@kernel
def note_goal(world: World, mobj: Mobj, tic: int) -> None:
    """The whole of a tic's rise or fall counts, since the engine moves sideways first, at the old height."""
    goal = world.setup
    is_level = goal.low <= max(mobj.z, mobj.tallied_z) and min(mobj.z, mobj.tallied_z) <= goal.high
    is_over_it = goal.west <= mobj.x <= goal.east and goal.south <= mobj.y <= goal.north
    if mobj.goal_tic == NONE and is_over_it and is_level:
        mobj.goal_tic = tic


@inlined
def keep_out_of_goal(world: World, mobj: Mobj, clearance: Box) -> bool:
    """Only the exact path notes an arrival. Says whether a clearance is left."""
    goal = world.setup
    if not goal.has_goal or mobj.goal_tic != NONE:
        return True
    widest_gap = max(max(goal.west - mobj.x, mobj.x - goal.east), max(goal.south - mobj.y, mobj.y - goal.north))
    if widest_gap <= 0:
        return mobj.z == mobj.floorz and not goal.low <= mobj.z <= goal.high
    if widest_gap == goal.west - mobj.x:
        clearance.right = min(clearance.right, goal.west - 1)
    elif widest_gap == mobj.x - goal.east:
        clearance.left = max(clearance.left, goal.east + 1)
    elif widest_gap == goal.south - mobj.y:
        clearance.top = min(clearance.top, goal.south - 1)
    else:
        clearance.bottom = max(clearance.bottom, goal.north + 1)
    return True
