"""What MBF's monsters know of the lifts and ceilings about them."""

from ....batch.values import NONE
from ....jit.compiler import kernel
from ...state.mobj import Mobj
from ...state.specials import IN_STASIS, PLATFORM_LINES, Effect, LiveWorld
from ..map.sectors import special_of
from ..map.touching import follow_node
from .ceilings import is_ceiling
from .searches import lines_with_tag


@kernel
def is_on_live_lift(world: LiveWorld, mobj: Mobj) -> bool:
    """MBF's P_IsOnLift. A line that has been spent no longer makes a lift of its sectors."""
    index, sector = world.slots[mobj.sector].floor, world.sector_defs[mobj.sector]
    if index != NONE and world.movers[index].effect == Effect.LIFT and world.movers[index].direction != IN_STASIS:
        return True
    if sector.is_lift:
        for line in lines_with_tag(world, sector.tag):
            if special_of(world, world.level.lines[line]) in PLATFORM_LINES:
                return True
    return False


@kernel
def threat_of_live_ceilings(world: LiveWorld, mobj: Mobj) -> int:
    """MBF's P_IsUnderDamage. Gives DOWN if any ceiling over the mobj is falling, UP if any is rising, or else 0."""
    direction, node = 0, mobj.touching
    while node != NONE:
        sector, node = follow_node(world, node)
        index = world.slots[sector].ceiling
        if index != NONE and is_ceiling(world.movers[index]) and world.movers[index].direction != IN_STASIS:
            direction |= world.movers[index].direction
    return direction
