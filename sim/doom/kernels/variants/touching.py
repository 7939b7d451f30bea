"""Every mobj that a box touches, in the engine's order, for searches that do not end at the first."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ...state import Mobj, World
from ..blocks import column_of, row_of
from ..bumping import SEARCH_MARGIN
from ..neighbours import NEWEST, Footprint, next_in_block

FIRST = -NEWEST  # before every rank
BLOCKS_ACROSS = 64  # more than any search spans
STAMP_BITS = 48


@part
def search_margin(world: World) -> int:
    return min(world.widest, SEARCH_MARGIN)


@part
def rank_of_block(world: World, other: Mobj, left: int, bottom: int) -> int:
    """Of the block in which a search from this corner meets the other: that of its centre, column by column."""
    return (other.column - column_of(world, left)) * BLOCKS_ACROSS + other.row - row_of(world, bottom)


@inlined
def whole_margin(world: World) -> int:
    return world.widest


@inlined
def rank_of_first_shared_block(world: World, other: Mobj, left: int, bottom: int) -> int:
    """Where a mobj is listed in every block that it overlaps, and a search goes row by row."""
    row = max(row_of(world, other.y - other.radius) - row_of(world, bottom), 0)
    return row * BLOCKS_ACROSS + max(column_of(world, other.x - other.radius) - column_of(world, left), 0)


@kernel
def next_touched(world: World, mover: Mobj, x: int, y: int, radius: int, after: int) -> tuple[int, int]:
    """The mobj whose rank comes next, or NONE, and that rank."""
    found, found_rank, reach = NONE, NEWEST, radius + search_margin(world)
    if len(world.buckets) == 0:
        return found, found_rank
    box = Footprint(mover.index, x, y, radius)
    for column in range(column_of(world, x - reach), column_of(world, x + reach) + 1):
        for row in range(row_of(world, y - reach), row_of(world, y + reach) + 1):
            index = next_in_block(world, column, row, NEWEST, box)
            while index != NONE:
                other = world.mobjs[index]
                rank = (rank_of_block(world, other, x - radius, y - radius) << STAMP_BITS) - other.stamp
                if after < rank < found_rank:
                    found, found_rank = index, rank
                index = next_in_block(world, column, row, other.stamp, box)
    return found, found_rank
