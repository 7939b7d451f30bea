"""All that a long trace crosses, nearest first: Doom's P_PathTraverse, with its list of intercepts."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import copy, i32, lowest_bit, span
from ....jit.structs import Table
from ...fixed import BLOCK_SHIFT, FRACUNIT
from ...state.mobj import Mobj
from ...state.scratch import Intercept
from ...state.world import Ending, World
from ..fixed_math import set_ray
from ..hooks import open_block
from .blockmap_lines import begin_reading_lines, bundles_at, is_on_grid, note_line_read
from .blockmap_things import first_bucket
from .path_traverse import MOST_READINGS, begin_path, stepped
from .sides import intercept_vector, point_on_divline_side
from .slide_trace import crossed_lines, is_short_trace

# Doom's list has room for 128. Later entries overwrite what follows it in memory.
OVERWRITES_SLOPE, OVERWRITES_BLOCKMAP = 143, 148


@inlined
def _count_entry(world: World, is_line: bool) -> None:
    """Doom's InterceptsOverrun. Once the blockmap is overwritten nothing collides, which is not simulated."""
    world.scratch.listed += 1
    if world.scratch.listed >= OVERWRITES_SLOPE and world.rules.intercepts_overflow:
        if world.scratch.listed == OVERWRITES_SLOPE:
            world.scratch.bulletslope = int(is_line)
        elif world.scratch.listed == OVERWRITES_BLOCKMAP:
            world.ending = Ending.UNSIMULATED.value


@kernel
def _add_intercept(world: World, fraction: int, line: int, mobj: int, order: int) -> None:
    """Keeps the list sorted. Of two at the same fraction, the one with the lower `order` was found first."""
    intercepts, place = world.scratch.intercepts, world.scratch.intercept_count
    world.scratch.intercept_count += 1
    while place > 0 and (
        intercepts[place - 1].frac > fraction
        or (intercepts[place - 1].frac == fraction and intercepts[place - 1].order > order)
    ):
        copy(intercepts[place], intercepts[place - 1])
        place -= 1
    intercept = intercepts[place]
    intercept.frac, intercept.line, intercept.mobj, intercept.order = fraction, line, mobj, order
    _count_entry(world, line != NONE)


@inlined
def _is_listed(world: World, line: int) -> bool:
    for intercept in span(world.scratch.intercepts, 0, world.scratch.intercept_count):
        if intercept.line == line:
            return True
    return False


@kernel
def _add_lines(world: World, column: int, row: int, order: int) -> None:
    """Doom's PIT_AddLineIntercepts, for one block."""
    trace = world.scratch.trace
    for bundle in bundles_at(world.level, column, row):
        for index in bundle.line:
            note_line_read(world, index)
        crossed = crossed_lines(world, trace, bundle, is_short_trace(trace.dx, trace.dy))
        while crossed:
            index, crossed = bundle.line[lowest_bit(crossed)], crossed & (crossed - 1)
            if not _is_listed(world, index):
                fraction = intercept_vector(world, trace, world.level.lines[index])
                if fraction >= 0:
                    _add_intercept(world, fraction, index, NONE, order)


@inlined
def _fraction_to_thing(world: World, mobj: Mobj) -> int:
    """A mobj stands for the diagonal of its box that lies more across the trace. This is negative if that is missed."""
    trace, diagonal = world.scratch.trace, world.scratch.diagonal
    x, y, lean = i32(mobj.x), i32(mobj.y), mobj.radius if trace.dx ^ trace.dy > 0 else -mobj.radius
    start_side = point_on_divline_side(world, trace, i32(x - mobj.radius), i32(y + lean))
    if start_side == point_on_divline_side(world, trace, i32(x + mobj.radius), i32(y - lean)):
        return -1
    set_ray(diagonal, x - mobj.radius, y + lean, x + mobj.radius, y - lean)
    return intercept_vector(world, trace, diagonal)


@kernel
def _add_things(world: World, column: int, row: int, order: int) -> None:
    """Doom's PIT_AddThingIntercepts, for one block."""
    open_block(world, column, row)
    index = first_bucket(world, column, row)
    while index != NONE:
        seats = world.buckets[index].taken
        while seats:
            other, seats = world.buckets[index].mobj[lowest_bit(seats)], seats & (seats - 1)
            link = world.links[other]
            fraction = (
                _fraction_to_thing(world, world.mobjs[other]) if link.column == column and link.row == row else -1
            )
            if fraction >= 0:
                _add_intercept(world, fraction, NONE, other, order + 1 + world.stamp - link.stamp)
        index = world.buckets[index].next


@kernel
def path_traverse(world: World, x: int, y: int, end_x: int, end_y: int, adds_things: bool) -> Table[Intercept]:
    """Gives what is crossed up to the end of the trace, and sets the scratch's trace. The next call overwrites both."""
    scratch, level = world.scratch, world.level
    scratch.intercept_count = scratch.listed = 0
    begin_reading_lines(world)
    column, row = begin_path(world, i32(x), i32(y), i32(end_x), i32(end_y))
    far_columns, far_rows = (x - i32(x)) >> BLOCK_SHIFT, (y - i32(y)) >> BLOCK_SHIFT  # These are 0 on a map.
    for reading in range(MOST_READINGS):
        order, things = reading * (world.stamp + 2), 0
        if is_on_grid(level, column.block, row.block):
            if not level.is_endless:
                _add_lines(world, column.block, row.block, order)
            if adds_things and len(world.buckets) > 0:
                things = scratch.intercept_count
                _add_things(world, column.block + far_columns, row.block + far_rows, order)
                things = scratch.intercept_count - things
        if column.block == column.last_block and row.block == row.last_block:
            break
        if column.across >> 16 == row.block:
            column = stepped(column)
        elif row.across >> 16 == column.block:
            row = stepped(row)
        else:  # The engine reads this block until it gives up, and lists its things again each time.
            for _ in range(things * (MOST_READINGS - 1 - reading)):
                _count_entry(world, False)
            break
    count = scratch.intercept_count
    while count > 0 and scratch.intercepts[count - 1].frac > FRACUNIT:
        count -= 1
    return span(scratch.intercepts, 0, count)
