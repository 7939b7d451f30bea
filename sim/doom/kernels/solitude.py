"""Knowing that a move meets no other mobj, mostly without looking.

A mobj that finds a gap to its nearest neighbour need not look again until its own moves, and the furthest that any
other can have moved, add up to that gap. In a slow crowd that spares most searches.
"""

from ...batch.values import NONE
from ...jit.compiler import inlined
from ...jit.lanes import least
from ..fixed import FRACUNIT
from ..state import Mobj, World
from .blocks import column_of, row_of
from .neighbours import Footprint, first_bucket, gaps_to_seats, is_tangible

WIDEST_MARGIN = 32 * FRACUNIT
SLOW = 6 * FRACUNIT  # in a faster world, no gap would last


@inlined
def _travel(dx: int, dy: int) -> int:
    """At least as far as the move takes a position that is truncated to 16.16."""
    return int(max(abs(dx), abs(dy))) + 1


@inlined
def note_travel(world: World, mobj: Mobj, dx: int, dy: int) -> None:
    """Every change of x and y comes through here, or through `forget_gaps`."""
    travel = _travel(dx, dy)
    mobj.alone_until -= travel
    if is_tangible(mobj):
        mobj.drift = max(mobj.drift, world.settled_drift) + travel
        world.drift = max(world.drift, mobj.drift)


@inlined
def forget_gaps(world: World) -> None:
    world.drift = world.settled_drift = world.drift + WIDEST_MARGIN + 1


@inlined
def settle_drift(world: World) -> None:
    """Ends a tic."""
    world.margin = WIDEST_MARGIN if world.drift - world.settled_drift <= SLOW else 0
    world.settled_drift = world.drift


@inlined
def is_surely_alone(world: World, mover: Mobj, dx: int, dy: int) -> bool:
    """Whether the mover would overlap no other after this move. A doubtful case counts as an overlap."""
    travel = _travel(dx, dy)
    if len(world.buckets) == 0 or world.drift + travel <= mover.alone_until:
        return True
    x, y, gap = mover.x + dx, mover.y + dy, world.margin
    reach = mover.radius + world.widest + gap
    first_row, last_row = row_of(world, y - reach), row_of(world, y + reach)
    for column in range(column_of(world, x - reach), column_of(world, x + reach) + 1):
        for row in range(first_row, last_row + 1):
            bucket = world.buckets[first_bucket(world, column, row)]
            gap = min(gap, least(gaps_to_seats(bucket, Footprint(mover.index, x, y, mover.radius))))
            if gap < 0 or bucket.next != NONE:
                return False
    mover.alone_until = world.settled_drift + gap + travel  # the move itself is yet to be noted
    return True
