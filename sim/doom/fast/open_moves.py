"""Short cuts through single moves and traces that meet nothing."""

from ...batch.values import NONE
from ...jit.compiler import inlined
from ...jit.lanes import bits
from ..fixed import BLOCK_SHIFT
from ..play.fixed_math import set_ray
from ..play.map.blockmap_lines import bundles_at, column_of, is_on_grid, row_of
from ..play.map.blockmap_things import Footprint, first_bucket, gaps_to_seats, go_to_head_of_block, open_part_of_block
from ..play.map.position import feel_floor
from ..play.map.slide_trace import find_obstacle_among, is_short_trace, trace_through_blocks
from ..play.map.try_move import try_move
from ..state.flags import MIF_DOLL, MIF_FEETCLIPPED, MIF_FLY, MIF_TOUCHWATER, MIF_UNDERWATER
from ..state.mobj import Mobj
from ..state.world import World
from .cells import WIDEST_SEARCHED, is_open
from .eligibility import FLYING_FLAGS, has_only_flags, has_open_heights
from .free_space import has_free_space

OPEN_INTFLAGS = MIF_DOLL | MIF_FLY | MIF_FEETCLIPPED | MIF_UNDERWATER | MIF_TOUCHWATER


@inlined
def is_surely_alone(world: World, mover: Mobj, dx: int, dy: int) -> bool:
    """Says whether the mover would overlap no other after this move. A doubtful case counts as an overlap."""
    if len(world.buckets) == 0 or world.widest > WIDEST_SEARCHED:
        return len(world.buckets) == 0
    x, y, reach = mover.x + dx, mover.y + dy, mover.radius + world.widest
    west, east = column_of(world, x - reach), column_of(world, x + reach)
    south, north = row_of(world, y - reach), row_of(world, y + reach)
    is_beyond = (
        east < world.least_column or west > world.most_column or north < world.least_row or south > world.most_row
    )
    if is_beyond and len(world.hidden_blocks) == 0:  # A missile that has missed flies on for ever on the endless floor.
        return True
    box = Footprint(mover.index, x, y, mover.radius)
    for column in range(west, east + 1):
        for row in range(south, north + 1):
            open_part_of_block(world, column, row, box)
            bucket = world.buckets[first_bucket(world, column, row)]
            if bits(gaps_to_seats(bucket, box) < 0) != 0 or bucket.next != NONE:
                return False
    return True


@inlined
def move_unopposed(world: World, mobj: Mobj, dx: int, dy: int) -> None:
    mobj.x, mobj.y = mobj.x + dx, mobj.y + dy
    go_to_head_of_block(world, mobj)


@inlined
def _is_plainly_free(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """Says whether `try_move` would surely make the move, and would change only x and y."""
    if world.links[mobj.index].touches_lines or not is_open(world, mobj, mobj.x + dx, mobj.y + dy):
        return False
    if not (world.has_short_cuts and has_only_flags(mobj, FLYING_FLAGS, OPEN_INTFLAGS)):
        return False
    if not has_open_heights(world, mobj):
        return False
    if mobj.player != NONE:
        return has_free_space(world, mobj, mobj.x + dx, mobj.y + dy)
    return is_surely_alone(world, mobj, dx, dy)


@inlined
def move_in_the_open(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    if not _is_plainly_free(world, mobj, dx, dy):
        return try_move(world, mobj, dx, dy, False)
    move_unopposed(world, mobj, dx, dy)
    world.scratch.probe.blocker = world.scratch.probe.ceilingline = NONE
    feel_floor(world, mobj, mobj.sector)
    return True


@inlined
def _stays_inside_block(from_origin: int, travel: int) -> bool:
    """This is for one axis. A start on the block's edge does not count."""
    return (from_origin - 1) >> BLOCK_SHIFT == from_origin >> BLOCK_SHIFT == (from_origin + travel) >> BLOCK_SHIFT


@inlined
def trace_within_block(world: World, mobj: Mobj, x: int, y: int, dx: int, dy: int) -> None:
    """Most of a slide's traces stay in one block, and so need no walk through the blockmap."""
    level = world.level
    east, north = x - level.origin_x, y - level.origin_y
    is_inside = _stays_inside_block(east, dx) and _stays_inside_block(north, dy)
    if not (is_inside and is_short_trace(dx, dy) and world.has_short_cuts):
        trace_through_blocks(world, mobj, x, y, dx, dy)
    elif is_on_grid(level, east >> BLOCK_SHIFT, north >> BLOCK_SHIFT):
        set_ray(world.scratch.trace, x, y, x + dx, y + dy)
        find_obstacle_among(world, mobj, bundles_at(level, east >> BLOCK_SHIFT, north >> BLOCK_SHIFT), True)
