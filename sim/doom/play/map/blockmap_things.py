"""Which mobjs are near a place: Doom's P_BlockThingsIterator.

The engine keeps a list for each block, with the newest move first. Here each mobj has a seat in a bucket that is chosen
by a hash of its block, and a stamp that gives its place in the list. So the endless floor needs no grid, a move within
a block costs three stores, and a search tests a whole bucket at once.
"""

from typing import NamedTuple

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.lanes import Lanes, bits, load, maximum, minimum, store, where
from ....jit.primitives import i32, lowest_bit, span
from ...state.flags import MF_NOBLOCKMAP, MIF_REMOVED
from ...state.mobj import SEATS_IN_A_BUCKET, BlockLink, Bucket, Mobj
from ...state.world import Pool, World
from ..hooks import open_block, seat_changes
from .blockmap_lines import column_of, is_on_grid, row_of

ALL_SEATS = (1 << SEATS_IN_A_BUCKET) - 1
ROW_STRIDE = 181  # This is odd, and near no power of two.
FAR = 1 << 29  # An empty seat has the negative of this as its radius.
NEWEST = 1 << 62  # This is above every stamp.


class Footprint(NamedTuple):
    """A box in which other mobjs are looked for."""

    owner: int  # This mobj does not count.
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


@inlined
def empty_blockmap(world: World) -> None:
    world.free_bucket = NONE
    world.buckets_used = min(world.setup.bucket_mask + 1, len(world.buckets))
    for bucket in span(world.buckets, 0, world.buckets_used):
        _empty(bucket)


@inlined
def _spare_bucket(world: World) -> int:
    index = world.free_bucket
    if index != NONE:
        world.free_bucket = world.buckets[index].next
    elif world.buckets_used < len(world.buckets):
        index = world.buckets_used
        world.buckets_used += 1
    else:
        world.overflow |= Pool.BUCKETS.value
        return NONE
    _empty(world.buckets[index])
    return index


@kernel
def leave_block(world: World, link: BlockLink) -> None:
    if link.bucket == NONE:
        return
    bucket = world.buckets[link.bucket]
    bucket.taken &= ~(1 << link.seat)
    bucket.radius[link.seat] = -FAR
    if bucket.taken == 0 and link.bucket > world.setup.bucket_mask:
        before = world.buckets[first_bucket(world, link.column, link.row)]
        while before.next != link.bucket:
            before = world.buckets[before.next]
        before.next, bucket.next = bucket.next, world.free_bucket
        world.free_bucket = link.bucket
    link.bucket = NONE


@kernel
def _enter_block(world: World, mobj: Mobj, column: int, row: int) -> None:
    link = world.links[mobj.index]
    leave_block(world, link)
    link.column, link.row = column, row
    if mobj.intflags & MIF_REMOVED or not is_on_grid(world.level, column, row):
        return
    world.least_column, world.most_column = min(world.least_column, column), max(world.most_column, column)
    world.least_row, world.most_row = min(world.least_row, row), max(world.most_row, row)
    index = first_bucket(world, column, row)
    while world.buckets[index].taken == ALL_SEATS:
        if world.buckets[index].next == NONE:
            world.buckets[index].next = _spare_bucket(world)
        index = world.buckets[index].next
        if index == NONE:
            return
    bucket = world.buckets[index]
    link.bucket, link.seat = index, lowest_bit(~bucket.taken)
    bucket.taken |= 1 << link.seat
    bucket.radius[link.seat], bucket.mobj[link.seat] = mobj.radius, mobj.index


@inlined
def show_position(world: World, mobj: Mobj, link: BlockLink) -> None:
    """Lets searches see where the mobj now is."""
    if link.bucket != NONE:
        bucket, seat, x, y = world.buckets[link.bucket], link.seat, i32(mobj.x), i32(mobj.y)
        bucket.x[seat], bucket.y[seat] = x, y
        seat_changes(world, mobj)


@inlined
def go_to_head_of_block(world: World, mobj: Mobj) -> None:
    """This is the blockmap's part of P_UnsetThingPosition and P_SetThingPosition."""
    link, x, y = world.links[mobj.index], int(mobj.x), int(mobj.y)
    if len(world.buckets) > 0 and not mobj.flags & MF_NOBLOCKMAP:
        column, row = column_of(world, x), row_of(world, y)
        if link.bucket == NONE or column != link.column or row != link.row:
            _enter_block(world, mobj, column, row)
        show_position(world, mobj, link)
        world.stamp += 1
        link.stamp = world.stamp
    link.x, link.y = x, y


@kernel
def note_new_radius(world: World, mobj: Mobj) -> None:
    """Must be called when a mobj's radius has changed."""
    link = world.links[mobj.index]
    if link.bucket != NONE:
        world.buckets[link.bucket].radius[link.seat] = mobj.radius
        seat_changes(world, mobj)
    if not mobj.flags & MF_NOBLOCKMAP:
        world.widest = max(world.widest, mobj.radius)


@inlined
def gaps_to_seats(bucket: Bucket, box: Footprint) -> Lanes:
    """These are negative where a box overlaps a seated mobj, or is a multiple of 65536 units from such a place."""
    apart = minimum(maximum(abs(load(bucket.x) - i32(box.x)), abs(load(bucket.y) - i32(box.y))), FAR)
    return where(load(bucket.mobj) == box.owner, FAR, apart - (load(bucket.radius) + box.radius))


@part
def open_part_of_block(world: World, column: int, row: int, box: Footprint) -> None:
    """This takes the place of `open_block`, if only the mobjs that overlap a box will be read."""
    open_block(world, column, row)


@inlined
def next_in_block(world: World, column: int, row: int, after: int, box: Footprint) -> int:
    """Gives the first mobj that overlaps the box, further down the block's list than the stamp `after`."""
    if len(world.buckets) == 0:
        return NONE
    open_part_of_block(world, column, row, box)
    found, found_stamp = NONE, 0
    index = first_bucket(world, column, row)
    while index != NONE:
        bucket = world.buckets[index]
        seats = bits(gaps_to_seats(bucket, box) < 0) & bucket.taken
        while seats:
            other = bucket.mobj[lowest_bit(seats)]
            link, seats = world.links[other], seats & (seats - 1)
            if link.column == column and link.row == row and found_stamp < link.stamp < after:
                found, found_stamp = other, link.stamp
        index = bucket.next
    return found


@kernel
def next_after(world: World, index: int, box: Footprint) -> int:
    """Follows a mobj's bnext as it now is. If the mobj has just moved, that is near the head of some block's list."""
    link = world.links[index]
    return next_in_block(world, link.column, link.row, link.stamp, box)
