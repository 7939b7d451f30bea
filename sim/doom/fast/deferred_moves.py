"""In a crowd on the endless floor, a mobj whose path is clear gets no turns. Its moves are made when they are needed.

Meanwhile its record stays as it was, and its seat in the blockmap covers the whole path. A search or a mobj that meets
the seat brings it up to date first, and so does anything that disturbs it or has it as a target. `clear_paths` finds
the paths, and `periods` says when moves may be deferred at all.
"""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel
from ...jit.lanes import bits, load, maximum
from ...jit.primitives import fixed_mul, i32, length, lowest_bit, quotient
from ..fixed import BLOCK_SHIFT
from ..play.fixed_math import has_momentum, has_xy_momentum
from ..play.map.blockmap_lines import column_of, row_of
from ..play.map.blockmap_things import Footprint, first_bucket
from ..play.movement.friction import has_no_friction
from ..play.movement.xy_movement import is_split
from ..play.thinkers import next_turn_tic
from ..state.caches import Cache, Period
from ..state.mobj import Mobj
from ..state.world import World
from .cells import BLOCK, WIDEST_SEARCHED
from .free_space import forget_free_space
from .scenery import copy_scenery_of_block
from .sleep import WITHIN_WORD, WORD_SHIFT, wake
from .timers import restart_timer, stop_timer

STAMPS_FOR_A_TURN = 16  # A turn that needs more ends the period.
HALF_BLOCK = BLOCK // 2


@inlined
def period_of(world: World) -> Period:
    return world.scratch.period


@inlined
def is_deferring(world: World) -> bool:
    return period_of(world).end_tic != 0


@inlined
def stamp_of_turn(world: World, tic: int, position: int) -> int:
    """Each turn of a period has stamps of its own, so a deferred move can be given its place in its block's list."""
    period = period_of(world)
    turns = (tic - period.first_tic) * (len(world.thinkers) + 1) + position + 1
    return period.first_stamp + turns * STAMPS_FOR_A_TURN


@inlined
def move_in_a_tic(world: World, mobj: Mobj) -> tuple[int, int]:
    """P_XYMovement halves a fast move, and the two halves can add up to one step of 16.16 less than the momentum."""
    momx, momy = mobj.momx, mobj.momy
    if is_split(world, momx, momy):
        return quotient(momx, 2) + (momx >> 1), quotient(momy, 2) + (momy >> 1)
    return momx, momy


@kernel
def make_moves(world: World, mobj: Mobj, tics: int, end_tic: int) -> None:
    """Does what P_XYMovement and P_ZMovement would in the last `tics` tics before `end_tic`, if the mobj meets nothing.

    The caller sees to the mobj's timer, and to its place in the blockmap.
    """
    was_moving, first_z = has_momentum(mobj), mobj.z
    dx, dy = move_in_a_tic(world, mobj)
    top_speed = length(dx, dy)
    if has_no_friction(world, mobj):
        east, north, distance = dx * tics, dy * tics, top_speed * tics
        mobj.z += mobj.momz * tics
    else:
        east, north, distance, friction = 0, 0, 0, world.caches[mobj.index].friction
        for _ in range(tics):
            east, north, distance = east + dx, north + dy, distance + length(dx, dy)
            dx, dy = fixed_mul(dx, friction), fixed_mul(dy, friction)
        mobj.momx, mobj.momy = dx, dy
    mobj.x, mobj.y = mobj.x + east, mobj.y + north
    if mobj.label != NONE:
        tally = world.tallies[mobj.label]
        tally.x, tally.y, tally.z = tally.x + east, tally.y + north, mobj.z
        tally.distance, tally.top_speed = tally.distance + distance, max(tally.top_speed, top_speed)
        tally.air_distance += distance if tally.air_since != NEVER else 0
        tally.top_z = max(tally.top_z, max(first_z, mobj.z - mobj.momz))
        tally.rest_tic = end_tic if was_moving else tally.rest_tic


@inlined
def defer_moves(world: World, mobj: Mobj, cache: Cache, tics: int, east: int, north: int) -> None:
    """Follows the mobj's turn. Its next turns, of so many tics, take it this much further within its block."""
    word, lane, link = mobj.thinker >> WORD_SHIFT, mobj.thinker & WITHIN_WORD, world.links[mobj.index]
    stop_timer(world, mobj, cache)
    cache.is_deferred = True
    world.scratch.due_tics[word].tics[lane] = world.tic + tics + 1
    world.skipped[word] |= 1 << lane  # It still counts as busy, so that the clock never jumps.
    if link.bucket != NONE:
        bucket, stretch = world.buckets[link.bucket], world.scratch.stretches[link.bucket]
        bucket.x[link.seat], bucket.y[link.seat] = i32(mobj.x + (east >> 1)), i32(mobj.y + (north >> 1))
        stretch.x[link.seat], stretch.y[link.seat] = (abs(east) >> 1) + 1, (abs(north) >> 1) + 1


@kernel
def catch_up(world: World, mobj: Mobj) -> None:
    """Makes the moves that a deferred mobj has missed, and gives it turns again."""
    cache, link, end_tic = world.caches[mobj.index], world.links[mobj.index], next_turn_tic(world, mobj)
    word, lane = mobj.thinker >> WORD_SHIFT, mobj.thinker & WITHIN_WORD
    if end_tic > cache.timer_tic:
        make_moves(world, mobj, end_tic - cache.timer_tic, end_tic)
        world.scratch.deferred_turns += end_tic - cache.timer_tic
        link.x, link.y = mobj.x, mobj.y
        if has_xy_momentum(mobj) and link.bucket != NONE:
            link.stamp = stamp_of_turn(world, end_tic - 1, mobj.thinker)
    restart_timer(world, mobj, cache)
    cache.is_deferred = False
    world.scratch.due_tics[word].tics[lane] = 0
    world.skipped[word] &= ~(1 << lane)
    if link.bucket != NONE:
        bucket, stretch = world.buckets[link.bucket], world.scratch.stretches[link.bucket]
        bucket.x[link.seat], bucket.y[link.seat] = i32(mobj.x), i32(mobj.y)
        stretch.x[link.seat] = stretch.y[link.seat] = 0


@inlined
def catch_up_if_deferred(world: World, index: int) -> None:
    if is_deferring(world) and index != NONE and world.caches[index].is_deferred:
        catch_up(world, world.mobjs[index])


@kernel
def _catch_up_in_box(world: World, column: int, row: int, box: Footprint) -> None:
    index = first_bucket(world, column, row)
    while index != NONE:
        bucket, stretch = world.buckets[index], world.scratch.stretches[index]
        apart_x = abs(load(bucket.x) - i32(box.x)) - load(stretch.x)
        apart_y = abs(load(bucket.y) - i32(box.y)) - load(stretch.y)
        seats = bits((maximum(apart_x, apart_y) < load(bucket.radius) + box.radius) & (load(stretch.x) > 0))
        while seats:
            catch_up(world, world.mobjs[bucket.mobj[lowest_bit(seats)]])
            seats &= seats - 1
        index = bucket.next


@inlined
def open_block_for_box(world: World, column: int, row: int, box: Footprint) -> None:
    copy_scenery_of_block(world, column, row)
    if is_deferring(world):
        _catch_up_in_box(world, column, row, box)


@inlined
def open_whole_block(world: World, column: int, row: int) -> None:
    x, y = world.level.origin_x + (column << BLOCK_SHIFT), world.level.origin_y + (row << BLOCK_SHIFT)
    open_block_for_box(world, column, row, Footprint(NONE, x + HALF_BLOCK, y + HALF_BLOCK, HALF_BLOCK + 1))


@kernel
def _catch_up_around(world: World, mobj: Mobj) -> None:
    box, reach = Footprint(mobj.index, mobj.x, mobj.y, mobj.radius), mobj.radius + min(world.widest, WIDEST_SEARCHED)
    for column in range(column_of(world, mobj.x - reach), column_of(world, mobj.x + reach) + 1):
        for row in range(row_of(world, mobj.y - reach), row_of(world, mobj.y + reach) + 1):
            _catch_up_in_box(world, column, row, box)


@inlined
def catch_up_around_seat(world: World, mobj: Mobj) -> None:
    """A mobj can enter another's path unnoticed, if it is spawned there or the other is wider than MAXRADIUS."""
    forget_free_space(world, mobj)
    if is_deferring(world) and not period_of(world).is_move_clear:
        _catch_up_around(world, mobj)


@inlined
def catch_up_and_wake(world: World, mobj: Mobj) -> None:
    catch_up_if_deferred(world, mobj.index)
    wake(world, mobj)
