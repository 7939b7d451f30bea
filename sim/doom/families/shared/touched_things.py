"""Every mobj that a box touches, in the engine's order, for the searches of Eternity, Legacy, ZDoom and Doomsday."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ...fixed import MAXRADIUS
from ...play.combat.radius_attack import feel_blast, is_exposed
from ...play.map.blockmap_lines import column_of, row_of
from ...play.map.blockmap_things import NEWEST, Footprint, next_after, next_in_block
from ...play.map.try_move import try_move
from ...state.flags import TANGIBLE_FLAGS
from ...state.mobj import Mobj
from ...state.world import World

FIRST_RANK = -NEWEST  # This comes before every rank.
BLOCKS_ACROSS = 64  # This is more than any search spans.
STAMP_BITS = 48


@part
def search_margin(world: World) -> int:
    return min(world.widest, MAXRADIUS)


@part
def rank_of_block(world: World, other: Mobj, left: int, bottom: int) -> int:
    """A search from this corner meets the other mobj in the block of its centre, going column by column."""
    link = world.links[other.index]
    return (link.column - column_of(world, left)) * BLOCKS_ACROSS + link.row - row_of(world, bottom)


@kernel
def next_touched(world: World, mover: Mobj, x: int, y: int, radius: int, after: int) -> tuple[int, int]:
    """Gives the tangible mobj whose rank comes next, or NONE, and that rank."""
    found, found_rank, reach = NONE, NEWEST, radius + search_margin(world)
    if len(world.buckets) == 0:
        return found, found_rank
    box = Footprint(mover.index, x, y, radius)
    for column in range(column_of(world, x - reach), column_of(world, x + reach) + 1):
        for row in range(row_of(world, y - reach), row_of(world, y + reach) + 1):
            index = next_in_block(world, column, row, NEWEST, box)
            while index != NONE:
                other = world.mobjs[index]
                rank = (rank_of_block(world, other, x - radius, y - radius) << STAMP_BITS) - world.links[index].stamp
                if after < rank < found_rank and other.flags & TANGIBLE_FLAGS:
                    found, found_rank = index, rank
                index = next_after(world, index, box)
    return found, found_rank


@inlined
def hurt_each_victim_once(world: World, bomb: Mobj, power: int, reach: int) -> None:
    """P_RadiusAttack in ZDoom and Doomsday, where a victim that wakes and steps is not met again."""
    last_stamp = world.stamp
    index, rank = next_touched(world, bomb, bomb.x, bomb.y, reach, FIRST_RANK)
    while index != NONE:
        if world.links[index].stamp <= last_stamp and is_exposed(world, world.mobjs[index], bomb):
            feel_blast(world, world.mobjs[index], bomb, power)
        index, rank = next_touched(world, bomb, bomb.x, bomb.y, reach, rank)


@kernel
def slide_along_thing(world: World, mobj: Mobj, dx: int, dy: int) -> None:
    """In Hexen and ZDoom, a slide that meets a thing keeps to one axis."""
    if try_move(world, mobj, 0, dy, False):
        mobj.momx = 0
    elif try_move(world, mobj, dx, 0, False):
        mobj.momy = 0
    else:
        mobj.momx = mobj.momy = 0
