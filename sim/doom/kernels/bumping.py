"""The first half of testing a destination: the other mobjs there."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ..fixed import FRACUNIT
from ..state import Mobj, World
from .blocks import column_of, row_of
from .lifetime import remove
from .neighbours import NEWEST, Footprint, next_in_block

SEARCH_MARGIN = 32 * FRACUNIT  # wider mobjs can be missed, as in the engine


@kernel
def _stops_missile(world: World, missile: Mobj, other: Mobj) -> bool:
    if missile.z > other.z + other.height or missile.z + missile.height < other.z or other.index == missile.target:
        return False
    if missile.target != NONE and other.player == NONE:
        shooter = world.mobjs[missile.target]
        if world.kinds[shooter.kind].species == world.kinds[other.kind].species:
            return True
    world.scratch.probe.is_struck = other.is_shootable
    return other.is_shootable or other.is_solid


@kernel
def stops_whatever_height(world: World, mover: Mobj, other: Mobj) -> bool:
    """Except to missiles, things are infinitely tall."""
    if mover.is_charging:
        world.scratch.probe.is_struck = True
        return True
    if mover.is_missile:
        return _stops_missile(world, mover, other)
    if other.is_item:
        if mover.player != NONE and mover.health > 0 and -world.rules.pickup_depth <= other.z - mover.z <= mover.height:
            remove(world, other)
        return other.is_solid
    return other.is_solid and (mover.is_solid or not world.rules.ghosts_pass_solid_things)


@part
def stops(world: World, mover: Mobj, other: Mobj) -> bool:
    """For two mobjs whose boxes overlap from above."""
    return stops_whatever_height(world, mover, other)


@inlined
def first_blocker(world: World, mover: Mobj, x: int, y: int) -> int:
    """The mobj that keeps the mover from a place. Damage is left to the caller, since kernels cannot recurse."""
    if len(world.buckets) == 0:
        return NONE
    reach = mover.radius + min(world.widest, SEARCH_MARGIN)
    first_row, last_row = row_of(world, y - reach), row_of(world, y + reach)
    for column in range(column_of(world, x - reach), column_of(world, x + reach) + 1):
        for row in range(first_row, last_row + 1):
            after = NEWEST
            while True:
                index = next_in_block(world, column, row, after, Footprint(mover.index, x, y, mover.radius))
                if index == NONE:
                    break
                if stops(world, mover, world.mobjs[index]):
                    return index
                after = world.mobjs[index].stamp
    return NONE
