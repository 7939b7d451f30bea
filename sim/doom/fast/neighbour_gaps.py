"""Knowing that a move meets no other mobj, mostly without looking.

A mobj that finds a gap to its nearest neighbour need not look again until its own moves, and the furthest that any
other can have moved, add up to that gap. In a slow crowd that spares most searches.
"""

from ...batch.values import NONE
from ...jit.compiler import inlined
from ...jit.lanes import least
from ..fixed import FRACUNIT
from ..play.hooks import open_block
from ..play.map.blockmap_lines import column_of, row_of
from ..play.map.blockmap_things import Footprint, first_bucket, gaps_to_seats
from ..state.flags import MF_NOBLOCKMAP
from ..state.mobj import Mobj
from ..state.world import World
from .cells import MOST_ROOM

WIDEST_MARGIN = 32 * FRACUNIT
SLOW = 6 * FRACUNIT  # In a faster world, no gap would last.


@inlined
def _travel(dx: int, dy: int) -> int:
    """This is at least as far as the move takes a position that is truncated to 16.16."""
    return int(max(abs(dx), abs(dy))) + 1


@inlined
def note_travel(world: World, mobj: Mobj, dx: int, dy: int) -> None:
    cache, travel = world.caches[mobj.index], _travel(dx, dy)
    cache.alone_until -= travel
    if not mobj.flags & MF_NOBLOCKMAP:
        bound = max(cache.travel_bound, world.settled_travel_bound) + travel
        cache.travel_bound, world.travel_bound = bound, max(world.travel_bound, bound)


@inlined
def forget_gaps(world: World, _mobj: Mobj) -> None:
    world.travel_bound = world.settled_travel_bound = world.travel_bound + WIDEST_MARGIN + 1


@inlined
def settle_travel_bound(world: World) -> None:
    """Ends a tic."""
    world.search_margin = WIDEST_MARGIN if world.travel_bound - world.settled_travel_bound <= SLOW else 0
    world.settled_travel_bound = world.travel_bound


@inlined
def is_surely_alone(world: World, mover: Mobj, dx: int, dy: int) -> bool:
    """Says whether the mover would overlap no other after this move. A doubtful case counts as an overlap."""
    cache, travel = world.caches[mover.index], _travel(dx, dy)
    if len(world.buckets) == 0 or world.travel_bound + travel <= cache.alone_until:
        return True
    x, y, gap = mover.x + dx, mover.y + dy, world.search_margin
    reach, box = mover.radius + world.widest + gap, Footprint(mover.index, x, y, mover.radius)
    if world.widest > MOST_ROOM * 4:
        return False
    first_row, last_row = row_of(world, y - reach), row_of(world, y + reach)
    for column in range(column_of(world, x - reach), column_of(world, x + reach) + 1):
        for row in range(first_row, last_row + 1):
            open_block(world, column, row)
            bucket = world.buckets[first_bucket(world, column, row)]
            gap = min(gap, least(gaps_to_seats(bucket, box)))
            if gap < 0 or bucket.next != NONE:
                return False
    cache.alone_until = world.settled_travel_bound + gap + travel  # The move itself is yet to be noted.
    return True
