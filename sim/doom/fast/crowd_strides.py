"""Running a whole crowd for several tics in one pass, while all of it slides on open floors and nothing can meet.

A large crowd does not fit in the processor's cache, so this saves fetching every mobj twice in every tic. Each mobj's
path is first worked out by itself. If the boxes round those paths are all apart, the order of turns cannot matter.
"""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.lanes import least
from ...jit.primitives import fixed_mul, i32, length
from ..fixed import FRACUNIT
from ..play.hooks import open_block
from ..play.map.blockmap_lines import column_of, is_on_grid, row_of, touched_lines
from ..play.map.blockmap_things import Footprint, first_bucket, gaps_to_seats, go_to_head_of_block, show_position
from ..play.map.sectors import sector_at
from ..play.movement.xy_movement import SPLIT_SPEED
from ..play.spawn import set_intflag
from ..state.caches import Cache
from ..state.flags import MIF_SCROLLING
from ..state.mobj import Mobj
from ..state.world import Function, World
from .cells import MOST_ROOM, is_open
from .sleep import next_awake

SHORTEST_STRIDE, LONGEST_STRIDE = 4, 64
WIDEST_PATH = 64 * FRACUNIT


@inlined
def _after_a_tic(world: World, cache: Cache, momx: int, momy: int) -> tuple[int, int]:
    """Gives the momentum after friction, and the push that follows it."""
    friction = cache.friction if max(abs(momx), abs(momy)) >= world.rules.stop_speed else 0
    return i32(fixed_mul(momx, friction) + cache.push_x), i32(fixed_mul(momy, friction) + cache.push_y)


@kernel
def _is_clear_of_lines(world: World, mobj: Mobj, x: int, y: int) -> bool:
    is_in_range = x == i32(x) and y == i32(y)
    return is_in_range and sector_at(world, x, y) == mobj.sector and len(touched_lines(world, x, y, mobj.radius)) == 0


@inlined
def _seat_path(world: World, mobj: Mobj, tics: int) -> int:
    """Puts a box round the mobj's path in its seat. Gives how far that reaches from the mobj, or NONE."""
    cache, link = world.caches[mobj.index], world.links[mobj.index]
    if not (cache.is_on_open_floor and cache.has_stopped_timer) or link.bucket == NONE:
        return NONE
    x, y, momx, momy = int(mobj.x), int(mobj.y), int(mobj.momx), int(mobj.momy)
    left, right, bottom, top = x, x, y, y
    for _ in range(tics):
        x, y = x + momx, y + momy
        if not 0 < max(abs(momx), abs(momy)) <= SPLIT_SPEED:
            return NONE
        if not (is_open(world, mobj, x, y) or _is_clear_of_lines(world, mobj, x, y)):
            return NONE
        left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
        momx, momy = _after_a_tic(world, cache, momx, momy)
    if not (
        is_on_grid(world.level, column_of(world, left), row_of(world, bottom))
        and is_on_grid(world.level, column_of(world, right), row_of(world, top))
    ):
        return NONE
    extent, bucket = max(right - left, top - bottom) + 2, world.buckets[link.bucket]
    bucket.x[link.seat], bucket.y[link.seat] = i32((left + right) >> 1), i32((bottom + top) >> 1)
    bucket.radius[link.seat] = mobj.radius + (extent >> 1)
    return extent if extent <= WIDEST_PATH else NONE


@inlined
def _is_path_alone(world: World, mobj: Mobj, extent: int) -> bool:
    link = world.links[mobj.index]
    own, reach = world.buckets[link.bucket], mobj.radius + world.widest + 2 * extent
    box = Footprint(mobj.index, own.x[link.seat], own.y[link.seat], own.radius[link.seat])
    first_row, last_row = row_of(world, mobj.y - reach), row_of(world, mobj.y + reach)
    for column in range(column_of(world, mobj.x - reach), column_of(world, mobj.x + reach) + 1):
        for row in range(first_row, last_row + 1):
            open_block(world, column, row)
            index = first_bucket(world, column, row)
            while index != NONE:
                if least(gaps_to_seats(world.buckets[index], box)) < 0:
                    return False
                index = world.buckets[index].next
    return True


@inlined
def _reseat(world: World, mobj: Mobj) -> None:
    link = world.links[mobj.index]
    if link.bucket != NONE:
        world.buckets[link.bucket].radius[link.seat] = mobj.radius
        show_position(world, mobj, link)


@inlined
def _take_stride(world: World, mobj: Mobj, tics: int) -> None:
    cache, x, y, momx, momy = world.caches[mobj.index], mobj.x, mobj.y, int(mobj.momx), int(mobj.momy)
    distance = top_speed = speed = last_momx = last_momy = 0
    for _ in range(tics):
        if momx != last_momx or momy != last_momy:
            speed, last_momx, last_momy = length(momx, momy), momx, momy
        x, y, distance, top_speed = x + momx, y + momy, distance + speed, max(top_speed, speed)
        momx, momy = _after_a_tic(world, cache, momx, momy)
    mobj.x, mobj.y, mobj.momx, mobj.momy = x, y, momx, momy
    set_intflag(mobj, MIF_SCROLLING, cache.is_pushed)
    go_to_head_of_block(world, mobj)
    if mobj.label != NONE:
        tally = world.tallies[mobj.label]
        tally.x, tally.y, tally.rest_tic = x, y, world.tic + tics
        tally.distance, tally.top_speed = tally.distance + distance, max(tally.top_speed, top_speed)
        if cache.is_pushed:
            tally.coast_start, tally.coast_tic = tally.distance, world.tic + tics


@inlined
def _seat_paths(world: World, tics: int) -> tuple[int, int]:
    """Gives the widest path, or NONE if some thinker cannot take the stride, and the place after the last one tried."""
    widest, position = 0, next_awake(world, 0)
    while position < world.thinker_count:
        thinker = world.thinkers[position]
        if thinker.function != Function.PUSHERS and thinker.function != Function.FRICTION:
            is_before_pushers = thinker.function == Function.MOBJ and position < world.loaded_thinkers
            extent = _seat_path(world, world.mobjs[thinker.index], tics) if is_before_pushers else NONE
            if extent == NONE:
                return NONE, position + 1
            widest = max(widest, extent)
        position = next_awake(world, position + 1)
    return widest, world.thinker_count


@inlined
def _next_mobj(world: World, position: int) -> int:
    position = next_awake(world, position)
    while position < world.thinker_count and world.thinkers[position].function != Function.MOBJ:
        position = next_awake(world, position + 1)
    return position


@kernel
def _takes_stride(world: World, tics: int) -> bool:
    extent, end = _seat_paths(world, tics)
    is_free, position = extent != NONE, _next_mobj(world, 0)
    while is_free and position < end:
        is_free = _is_path_alone(world, world.mobjs[world.thinkers[position].index], extent)
        position = _next_mobj(world, position + 1)
    position = _next_mobj(world, 0)
    while position < end:
        mobj = world.mobjs[world.thinkers[position].index]
        _reseat(world, mobj)
        if is_free:
            _take_stride(world, mobj, tics)
        position = _next_mobj(world, position + 1)
    return is_free


@inlined
def strides_as_a_crowd(world: World, most_tics: int) -> bool:
    """A stride grows slowly while it works, and shrinks when it does not."""
    tics = min(max(world.stride_eighths >> 3, SHORTEST_STRIDE), most_tics)
    if not world.uses_open_floor or tics < SHORTEST_STRIDE or world.widest > 4 * MOST_ROOM:
        return False
    if not _takes_stride(world, tics):
        world.stride_eighths = 6 * tics
        return False
    world.tic, world.packing_delay = world.tic + tics, 0
    world.stride_eighths = min(max(world.stride_eighths, 8 * SHORTEST_STRIDE) + 1 + (tics >> 3), 8 * LONGEST_STRIDE)
    return True
