"""Things with height, where all have it, and one that is met from above or below becomes a floor or a ceiling."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...state import Mobj, World
from ..attacks import strike
from ..bumping import first_blocker, stops_whatever_height
from ..vertical import move_vertically
from ..view import lag_behind_step


@inlined
def stops_if_level(world: World, mover: Mobj, other: Mobj) -> bool:
    is_clear = mover.z > other.z + other.height or mover.z + mover.height < other.z
    return not is_clear and stops_whatever_height(world, mover, other)


@kernel
def rise_among_things(world: World, mobj: Mobj) -> None:
    """A blocked mobj stays where it was, so it lands in mid-air. A missile does its damage here too."""
    if mobj.player != NONE:
        lag_behind_step(world.players[mobj.player], mobj)
    z, probe = mobj.z, world.scratch.probe
    mobj.z += mobj.momz
    probe.mover, probe.is_struck = mobj.index, False
    probe.blocker = first_blocker(world, mobj, mobj.x, mobj.y)
    if probe.blocker == NONE:
        return
    if probe.is_struck:
        strike(world, mobj)
    mobj.z, mobj.is_in_the_open = z, False
    if mobj.momz < 0:
        mobj.floorz = z
    else:
        mobj.ceilingz = z + mobj.height


@inlined
def rise_unless_weightless_and_still(world: World, mobj: Mobj) -> None:
    if mobj.momz != 0 or (mobj.z != mobj.floorz and not mobj.is_weightless):
        move_vertically(world, mobj)
