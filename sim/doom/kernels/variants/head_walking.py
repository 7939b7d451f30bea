"""Things with height, where only the player passes over and under them, and stands on them."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ...state import Mobj, World
from ..bumping import stops_whatever_height
from ..collision import passes_line
from ..vertical import move_vertically, vertical_stage
from .touching import FIRST, next_touched
from .wading import brake_in_water

passes_line_as_usual, rise_or_settle = usual(passes_line), usual(vertical_stage)


@inlined
def stops_unless_out_of_reach(world: World, mover: Mobj, other: Mobj) -> bool:
    probe, top = world.scratch.probe, other.z + other.height
    if not (mover.is_solid or mover.is_missile) or other.z > probe.ceiling or top < probe.floor:
        return False
    is_passed = mover.player != NONE and (mover.z >= top or mover.z + mover.height < other.z)
    return not is_passed and stops_whatever_height(world, mover, other)


@inlined
def passes_and_remembers_line(world: World, mobj: Mobj, index: int, x: int, y: int) -> bool:
    """Any line can be bounced off. A missile is stopped in front of a step or a lintel."""
    probe, line = world.scratch.probe, world.level.lines[index]
    drop = probe.drop
    passes = passes_line_as_usual(world, mobj, index, x, y)
    probe.blocking_line = index
    if probe.drop < drop:
        probe.drop_line = index
    if not (passes and mobj.is_missile):
        return passes
    front, back = world.sectors[line.front], world.sectors[line.back]
    return max(front.floor, back.floor) <= mobj.z <= min(front.ceiling, back.ceiling) - mobj.height


@kernel
def _thing_underfoot(world: World, mobj: Mobj) -> int:
    z = min(max(mobj.z + mobj.momz, mobj.floorz), mobj.ceilingz - mobj.height)
    index, rank = next_touched(world, mobj, mobj.x, mobj.y, mobj.radius, FIRST)
    while index != NONE:
        other = world.mobjs[index]
        if other.is_solid and z <= other.z + other.height and z + mobj.height >= other.z:
            break
        index, rank = next_touched(world, mobj, mobj.x, mobj.y, mobj.radius, rank)
    return index


@inlined
def rise_unless_on_a_head(world: World, mobj: Mobj) -> None:
    if mobj.z == mobj.floorz and mobj.momz == 0:
        rise_or_settle(world, mobj)
        return
    index = NONE if mobj.player == NONE else _thing_underfoot(world, mobj)
    if index == NONE:
        move_vertically(world, mobj)
        brake_in_water(mobj)
        mobj.is_on_thing = False
        return
    top = world.mobjs[index].z + world.mobjs[index].height
    if top - mobj.z <= mobj.step_height:
        mobj.z, mobj.is_on_thing = top, True
    mobj.momz, mobj.is_stirred = 0, True  # the thing may go
