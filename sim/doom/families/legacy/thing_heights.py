"""Legacy's things with height. Only the player passes over and under them, and stands on them."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ...play.map.check_lines import check_line
from ...play.map.check_things import check_thing_at_any_height
from ...play.map.sectors import line_opening
from ...play.movement.z_movement import move_vertically, z_movement
from ...play.spawn import step_height
from ...state.flags import MF_MISSILE, MF_SOLID, MIF_ONMOBJ
from ...state.mobj import Mobj
from ...state.world import World
from ..shared.touched_things import FIRST_RANK, next_touched
from .water import brake_in_water

check_line_as_in_mbf, move_vertically_as_in_mbf = usual(check_line), usual(move_vertically)


@inlined
def check_thing_within_reach(world: World, mover: Mobj, other: Mobj) -> bool:
    """Legacy's PIT_CheckThing."""
    probe, top = world.scratch.probe, other.z + other.height
    if not mover.flags & (MF_SOLID | MF_MISSILE) or other.z > probe.ceilingz or top < probe.floorz:
        return True
    is_passed = mover.player != NONE and (mover.z >= top or mover.z + mover.height < other.z)
    return is_passed or check_thing_at_any_height(world, mover, other)


@inlined
def check_and_remember_line(world: World, mobj: Mobj, index: int, x: int, y: int) -> bool:
    """Legacy's PIT_CheckLine. Any line can be bounced off, and a missile is stopped in front of a step or a lintel."""
    probe = world.scratch.probe
    dropoffz = probe.dropoffz
    passes = check_line_as_in_mbf(world, mobj, index, x, y)
    probe.blockline = index
    if probe.dropoffz < dropoffz:
        probe.dropoffline = index
    if not (passes and mobj.flags & MF_MISSILE):
        return passes
    floor, ceiling = line_opening(world, world.level.lines[index])
    return floor <= mobj.z <= ceiling - mobj.height


@kernel
def _thing_underfoot(world: World, mobj: Mobj) -> int:
    """Legacy's P_CheckOnmobj."""
    z = min(max(mobj.z + mobj.momz, mobj.floorz), mobj.ceilingz - mobj.height)
    index, rank = next_touched(world, mobj, mobj.x, mobj.y, mobj.radius, FIRST_RANK)
    while index != NONE:
        other = world.mobjs[index]
        if other.flags & MF_SOLID and z <= other.z + other.height and z + mobj.height >= other.z:
            break
        index, rank = next_touched(world, mobj, mobj.x, mobj.y, mobj.radius, rank)
    return index


@inlined
def move_vertically_unless_on_a_head(world: World, mobj: Mobj) -> None:
    if mobj.z == mobj.floorz and mobj.momz == 0:
        move_vertically_as_in_mbf(world, mobj)
        return
    index = NONE if mobj.player == NONE else _thing_underfoot(world, mobj)
    if index == NONE:
        z_movement(world, mobj)
        brake_in_water(mobj)
        mobj.intflags &= ~MIF_ONMOBJ
        return
    top = world.mobjs[index].z + world.mobjs[index].height
    if top - mobj.z <= step_height(world, mobj):
        mobj.z = top
        mobj.intflags |= MIF_ONMOBJ
    mobj.momz = 0
