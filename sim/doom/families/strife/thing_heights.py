"""Strife's things with height. All have it, and one that is met from above or below becomes a floor or a ceiling."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...play.map.check_things import check_thing_at_any_height, check_things_in_blocks
from ...play.movement.z_movement import z_movement
from ...play.player.view import smooth_step_up
from ...state.flags import MF_NOGRAVITY
from ...state.mobj import Mobj
from ...state.world import World


@inlined
def check_thing_if_level(world: World, mover: Mobj, other: Mobj) -> bool:
    """Strife's PIT_CheckThing."""
    is_clear = mover.z > other.z + other.height or mover.z + mover.height < other.z
    return is_clear or check_thing_at_any_height(world, mover, other)


@kernel
def apply_momz_among_things(world: World, mobj: Mobj) -> None:
    """Strife's P_CheckPositionZ. A blocked mobj stays where it was, and so lands in mid-air. Missiles hit here too."""
    if mobj.player != NONE:
        smooth_step_up(world.players[mobj.player], mobj)
    z = mobj.z
    mobj.z += mobj.momz
    world.scratch.probe.thing = mobj.index
    if check_things_in_blocks(world, mobj, mobj.x, mobj.y):
        return
    mobj.z = z
    if mobj.momz < 0:
        mobj.floorz = z
    else:
        mobj.ceilingz = z + mobj.height


@inlined
def move_vertically_unless_hovering(world: World, mobj: Mobj) -> None:
    if mobj.momz != 0 or (mobj.z != mobj.floorz and not mobj.flags & MF_NOGRAVITY):
        z_movement(world, mobj)
