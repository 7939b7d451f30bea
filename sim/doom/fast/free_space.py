"""A player remembers a box round it that has no other mobj, and looks for none until it leaves or another moves."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.lanes import least
from ..fixed import BLOCK_SHIFT
from ..play.hooks import open_block
from ..play.map.blockmap_lines import column_of, row_of
from ..play.map.blockmap_things import FAR, Footprint, first_bucket, gaps_to_seats
from ..play.map.check_things import check_things_in_blocks
from ..state.mobj import Mobj
from ..state.world import World
from .cells import WIDEST_SEARCHED


@inlined
def forget_free_space(world: World, mobj: Mobj) -> None:
    if mobj.index != world.free_space.owner:
        world.free_space.is_known = False


@kernel
def _finds_free_space(world: World, mover: Mobj, x: int, y: int) -> bool:
    """The box ends at the nearest mobj, and where one that is linked in a further block could reach."""
    level, space, widest = world.level, world.free_space, world.widest
    box, reach, gap = Footprint(mover.index, x, y, mover.radius), mover.radius + widest, FAR
    west, east = column_of(world, x - reach), column_of(world, x + reach) + 1
    south, north = row_of(world, y - reach), row_of(world, y + reach) + 1
    for column in range(west, east):
        for row in range(south, north):
            open_block(world, column, row)
            index = first_bucket(world, column, row)
            while index != NONE:
                gap, index = min(gap, least(gaps_to_seats(world.buckets[index], box))), world.buckets[index].next
    space.left = max(x - mover.radius - gap, level.origin_x + (west << BLOCK_SHIFT) + widest)
    space.right = min(x + mover.radius + gap, level.origin_x + (east << BLOCK_SHIFT) - widest)
    space.bottom = max(y - mover.radius - gap, level.origin_y + (south << BLOCK_SHIFT) + widest)
    space.top = min(y + mover.radius + gap, level.origin_y + (north << BLOCK_SHIFT) - widest)
    space.owner, space.is_known = mover.index, True
    return gap >= 0


@inlined
def has_free_space(world: World, mover: Mobj, x: int, y: int) -> bool:
    """Says whether the mover would overlap no other there. A doubtful case counts as an overlap."""
    if len(world.buckets) == 0 or world.widest > WIDEST_SEARCHED:
        return len(world.buckets) == 0
    space, radius, x, y = world.free_space, mover.radius, int(x), int(y)
    margin = min(min(x - space.left, space.right - x), min(y - space.bottom, space.top - y))
    return (space.is_known and space.owner == mover.index and margin >= radius) or _finds_free_space(world, mover, x, y)


@inlined
def check_things_unless_alone(world: World, mover: Mobj, x: int, y: int, is_step: bool) -> bool:
    if world.has_short_cuts and mover.player != NONE and has_free_space(world, mover, x, y):
        world.scratch.probe.blocker = NONE
        return True
    return check_things_in_blocks(world, mover, x, y)
