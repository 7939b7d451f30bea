"""Running a whole crowd for several tics in one pass, while all of it slides on open floors and nothing can meet.

A large crowd does not fit in the processor's cache, so this saves fetching every mobj twice in every tic. Each mobj's
path is first worked out by itself. It is either a steady drift, as on a conveyor, or lies within a small box. If no two
paths can meet, the order of turns cannot matter.
"""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.lanes import bits, load
from ...jit.primitives import clear, fixed_mul, i32, length, lowest_bit
from ..fixed import FRACUNIT
from ..play.hooks import open_block
from ..play.map.blockmap_lines import column_of, is_on_grid, row_of, touched_lines
from ..play.map.blockmap_things import first_bucket, go_to_head_of_block, show_position
from ..play.map.sectors import sector_at
from ..play.movement.xy_movement import SPLIT_SPEED
from ..play.spawn import set_intflag
from ..state.caches import Cache
from ..state.flags import MIF_SCROLLING
from ..state.mobj import Mobj
from ..state.world import Function, World
from .cells import WIDEST_SEARCHED, is_box_open, is_open
from .sleep import next_awake

SHORTEST_STRIDE, SLOW_GROWTH_BELOW, LONGEST_STRIDE = 4, 32, 1024
WIDEST_PATH, LONGEST_DRIFT = 64 * FRACUNIT, 1024 * FRACUNIT


@inlined
def _after_a_tic(world: World, cache: Cache, momx: int, momy: int) -> tuple[int, int]:
    """Gives the momentum after friction, and the push that follows it."""
    friction = cache.friction if max(abs(momx), abs(momy)) >= world.rules.stop_speed else 0
    return i32(fixed_mul(momx, friction) + cache.push_x), i32(fixed_mul(momy, friction) + cache.push_y)


@inlined
def _drift_of(world: World, mobj: Mobj) -> tuple[int, int]:
    """Gives the momentum of a mobj whose push just makes up for its friction. Any other has no drift."""
    cache, momx, momy = world.caches[mobj.index], int(mobj.momx), int(mobj.momy)
    next_momx, next_momy = _after_a_tic(world, cache, momx, momy)
    return (momx, momy) if cache.is_on_open_floor and next_momx == momx and next_momy == momy else (0, 0)


@kernel
def _is_clear_of_lines(world: World, mobj: Mobj, x: int, y: int) -> bool:
    if not (x == i32(x) and y == i32(y) and is_on_grid(world.level, column_of(world, x), row_of(world, y))):
        return False
    return sector_at(world, x, y) == mobj.sector and len(touched_lines(world, x, y, mobj.radius)) == 0


@inlined
def _drifts_in_the_open(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    box, x, y = world.scratch.clearance, int(mobj.x), int(mobj.y)
    box.left, box.right, box.bottom, box.top = x + min(dx, 0), x + max(dx, 0), y + min(dy, 0), y + max(dy, 0)
    return is_box_open(world, mobj, box)


@inlined
def _seat_path(world: World, mobj: Mobj, tics: int) -> int:
    """Puts a box round the mobj's path, less its drift, in its seat. Gives that box's extent, or NONE."""
    cache, link = world.caches[mobj.index], world.links[mobj.index]
    drift_x, drift_y = _drift_of(world, mobj)
    drift = max(abs(drift_x), abs(drift_y))
    if not (cache.is_on_open_floor and cache.has_stopped_timer) or link.bucket == NONE or drift * tics > LONGEST_DRIFT:
        return NONE
    spread = world.scratch.drifts
    spread.left, spread.right = min(spread.left, drift_x), max(spread.right, drift_x)
    spread.bottom, spread.top = min(spread.bottom, drift_y), max(spread.top, drift_y)
    if 0 < drift <= SPLIT_SPEED and _drifts_in_the_open(world, mobj, drift_x * tics, drift_y * tics):
        return 0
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
    if drift > 0:
        return 0
    extent, bucket = max(right - left, top - bottom) + 2, world.buckets[link.bucket]
    bucket.x[link.seat], bucket.y[link.seat] = i32((left + right) >> 1), i32((bottom + top) >> 1)
    bucket.radius[link.seat] = mobj.radius + (extent >> 1)
    return extent if extent <= WIDEST_PATH else NONE


@inlined
def _gain(own: int, slowest: int, fastest: int, tics: int) -> tuple[int, int]:
    """Gives the least and the most that a mobj can gain along one axis on others whose drifts are in this range.

    Within a tic, either of two mobjs may have moved before the other.
    """
    step = max(abs(own), max(abs(slowest), abs(fastest)))
    return min(own - fastest, 0) * tics - step, max(own - slowest, 0) * tics + step


@inlined
def _stay_apart(distance: int, radii: int, own_drift: int, other_drift: int, tics: int) -> bool:
    least_gain, most_gain = _gain(own_drift, other_drift, other_drift, tics)
    return distance - most_gain >= radii or least_gain - distance >= radii


@inlined
def _is_path_alone(world: World, mobj: Mobj, extent: int, tics: int) -> bool:
    """SIMD finds the mobjs that this one would meet at some drift. Each of those is then tried at its own."""
    link, spread = world.links[mobj.index], world.scratch.drifts
    own, reach = world.buckets[link.bucket], mobj.radius + world.widest + 2 * extent
    x, y, radius = own.x[link.seat], own.y[link.seat], own.radius[link.seat]
    drift_x, drift_y = _drift_of(world, mobj)
    west, east = _gain(drift_x, spread.left, spread.right, tics)
    south, north = _gain(drift_y, spread.bottom, spread.top, tics)
    first_row, last_row = row_of(world, mobj.y + south - reach), row_of(world, mobj.y + north + reach)
    for column in range(column_of(world, mobj.x + west - reach), column_of(world, mobj.x + east + reach) + 1):
        for row in range(first_row, last_row + 1):
            open_block(world, column, row)
            index = first_bucket(world, column, row)
            while index != NONE:
                bucket = world.buckets[index]
                dx, dy, radii = load(bucket.x) - x, load(bucket.y) - y, load(bucket.radius) + radius
                is_near = (dx < radii + east) & (dx > west - radii) & (dy < radii + north) & (dy > south - radii)
                seats, index = bits(is_near & (load(bucket.mobj) != mobj.index)) & bucket.taken, bucket.next
                while seats:
                    seat, seats = lowest_bit(seats), seats & (seats - 1)
                    other_x, other_y = _drift_of(world, world.mobjs[bucket.mobj[seat]])
                    both = bucket.radius[seat] + radius
                    if not (
                        _stay_apart(i32(bucket.x[seat] - x), both, drift_x, other_x, tics)
                        or _stay_apart(i32(bucket.y[seat] - y), both, drift_y, other_y, tics)
                    ):
                        return False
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
    distance, top_speed, left = 0, 0, tics
    while left > 0:
        next_momx, next_momy = _after_a_tic(world, cache, momx, momy)
        speed, alike = length(momx, momy), left if next_momx == momx and next_momy == momy else 1
        x, y, distance, top_speed = x + alike * momx, y + alike * momy, distance + alike * speed, max(top_speed, speed)
        momx, momy, left = next_momx, next_momy, left - alike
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
    clear(world.scratch.drifts)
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
        is_free = _is_path_alone(world, world.mobjs[world.thinkers[position].index], extent, tics)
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
    if not world.uses_open_floor or tics < SHORTEST_STRIDE or world.widest > WIDEST_SEARCHED:
        return False
    if not _takes_stride(world, tics):
        world.stride_eighths = 6 * tics
        return False
    world.tic, world.packing_delay = world.tic + tics, 0
    growth = 1 + (tics >> 3) if tics < SLOW_GROWTH_BELOW else tics
    world.stride_eighths = min(max(world.stride_eighths, 8 * SHORTEST_STRIDE) + growth, 8 * LONGEST_STRIDE)
    return True
