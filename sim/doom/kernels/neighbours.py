"""Which mobjs are near a place.

The engine keeps a list for each block, newest move first. Here each mobj that can be bumped into has a seat in a
bucket chosen by a hash of its block, and a stamp that gives its place in the list. A move within a block then costs
three stores, and a search tests a whole bucket at once.
"""

from typing import NamedTuple

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.lanes import Lanes, bits, load, maximum, minimum, store, where
from ...jit.primitives import i32, lowest_bit, prefetch
from ..state import SEATS_IN_A_BUCKET, Bucket, Mobj, World
from .blocks import column_of, is_on_grid, row_of

ALL_SEATS = (1 << SEATS_IN_A_BUCKET) - 1
ROW_STRIDE = 181  # odd, and near no power of two
CACHED_MOBJS, LOOK_AHEAD = 12_000, 8
FAR = 1 << 29  # an empty seat has the negative of this as its radius
NEWEST = 1 << 62  # above every stamp


class Footprint(NamedTuple):
    """A box in which other mobjs are looked for."""

    owner: int  # the mobj that does not count
    x: int
    y: int
    radius: int


@inlined
def first_bucket(world: World, column: int, row: int) -> int:
    return (column + row * ROW_STRIDE) & world.setup.bucket_mask


@inlined
def _empty(bucket: Bucket) -> None:
    bucket.taken, bucket.next = 0, NONE
    store(bucket.radius, load(bucket.radius) * 0 - FAR)


@kernel
def empty_buckets(world: World) -> None:
    world.free_bucket = NONE
    world.buckets_used = min(world.setup.bucket_mask + 1, len(world.buckets))
    for index in range(world.buckets_used):
        _empty(world.buckets[index])


@kernel
def _spare_bucket(world: World) -> int:
    index = world.free_bucket
    if index == NONE:
        index = world.buckets_used
        world.buckets_used += 1
    else:
        world.free_bucket = world.buckets[index].next
    _empty(world.buckets[index])
    return index


@kernel
def unseat(world: World, mobj: Mobj) -> None:
    if mobj.bucket == NONE:
        return
    bucket = world.buckets[mobj.bucket]
    bucket.taken &= ~(1 << mobj.seat)
    bucket.radius[mobj.seat] = -FAR
    if bucket.taken == 0 and mobj.bucket > world.setup.bucket_mask:
        before = world.buckets[first_bucket(world, mobj.column, mobj.row)]
        while before.next != mobj.bucket:
            before = world.buckets[before.next]
        before.next, bucket.next = bucket.next, world.free_bucket
        world.free_bucket = mobj.bucket
    mobj.bucket = NONE


@kernel
def _reseat(world: World, mobj: Mobj, column: int, row: int) -> None:
    unseat(world, mobj)
    if not is_on_grid(world.level, column, row):
        return
    index = first_bucket(world, column, row)
    while world.buckets[index].taken == ALL_SEATS:
        if world.buckets[index].next == NONE:
            world.buckets[index].next = _spare_bucket(world)
        index = world.buckets[index].next
    bucket = world.buckets[index]
    mobj.column, mobj.row = column, row
    mobj.bucket, mobj.seat = index, lowest_bit(~bucket.taken)
    bucket.taken |= 1 << mobj.seat
    bucket.radius[mobj.seat], bucket.mobj[mobj.seat] = mobj.radius, mobj.index


@inlined
def is_tangible(mobj: Mobj) -> bool:
    return mobj.is_solid or mobj.is_shootable or mobj.is_item


@inlined
def show_position(world: World, mobj: Mobj) -> None:
    """Lets searches see where the mobj now is."""
    if mobj.bucket != NONE:
        bucket = world.buckets[mobj.bucket]
        bucket.x[mobj.seat], bucket.y[mobj.seat] = i32(mobj.x), i32(mobj.y)


@inlined
def go_to_head_of_block(world: World, mobj: Mobj) -> None:
    if len(world.buckets) > 0 and is_tangible(mobj):
        column, row = column_of(world, mobj.x), row_of(world, mobj.y)
        if mobj.bucket == NONE or column != mobj.column or row != mobj.row:
            _reseat(world, mobj, column, row)
        show_position(world, mobj)
        world.stamp += 1
        mobj.stamp = world.stamp
    mobj.linked_x, mobj.linked_y = mobj.x, mobj.y


@inlined
def gaps_to_seats(bucket: Bucket, box: Footprint) -> Lanes:
    """Negative where a box overlaps a seated mobj, or one that is a multiple of 65536 units from such a place."""
    apart = minimum(maximum(abs(load(bucket.x) - i32(box.x)), abs(load(bucket.y) - i32(box.y))), FAR)
    return where(load(bucket.mobj) == box.owner, FAR, apart - (load(bucket.radius) + box.radius))


@inlined
def prefetch_ahead(world: World, index: int) -> None:
    """A large crowd does not fit in the cache, so what later turns will need is asked for now."""
    if world.mobj_count > CACHED_MOBJS and index + 2 * LOOK_AHEAD < world.mobj_count:
        prefetch(world.mobjs[index + 2 * LOOK_AHEAD])
        prefetch(world.buckets[max(world.mobjs[index + LOOK_AHEAD].bucket, 0)])


@inlined
def next_in_block(world: World, column: int, row: int, after: int, box: Footprint) -> int:
    """The first mobj, further down the block's list than the stamp `after`, that overlaps the box."""
    found, found_stamp = NONE, 0
    index = first_bucket(world, column, row)
    while index != NONE:
        bucket = world.buckets[index]
        seats = bits(gaps_to_seats(bucket, box) < 0) & bucket.taken
        while seats:
            other = world.mobjs[bucket.mobj[lowest_bit(seats)]]
            seats &= seats - 1
            if other.column == column and other.row == row and found_stamp < other.stamp < after:
                found, found_stamp = other.index, other.stamp
        index = bucket.next
    return found
