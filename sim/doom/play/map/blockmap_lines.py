"""The blockmap's grid, and the lines that a box touches: Doom's P_BlockLinesIterator."""

from ....jit.compiler import inlined, kernel, part
from ....jit.lanes import bits, load
from ....jit.primitives import i32, lowest_bit, span
from ....jit.structs import Table
from ...fixed import BLOCK_SHIFT
from ...level.records import Bundle, Level
from ...state.mobj import Mobj
from ...state.world import World
from .sides import box_straddles_line


@part
def begin_reading_lines(world: World) -> None:
    """Is called where the engine raises `validcount`. This and the next matter only to an interrupted test."""


@part
def note_line_read(world: World, index: int) -> None:
    """Is called where a trace or a line of sight marks a line with `validcount`."""


@inlined
def column_of(world: World, x: int) -> int:
    return (int(x) - world.level.origin_x) >> BLOCK_SHIFT


@inlined
def row_of(world: World, y: int) -> int:
    return (int(y) - world.level.origin_y) >> BLOCK_SHIFT


@inlined
def is_on_grid(level: Level, column: int, row: int) -> bool:
    return level.is_endless or (0 <= column < level.columns and 0 <= row < level.rows)


@inlined
def bundles_in(level: Level, block: int) -> Table[Bundle]:
    return span(level.bundles, level.blocks[block].first_bundle, level.blocks[block].end_bundle)


@inlined
def bundles_at(level: Level, column: int, row: int) -> Table[Bundle]:
    return bundles_in(level, row * level.columns + column)


@inlined
def position_in(items: Table[int], count: int, item: int) -> int:
    """Gives where the item is among the first `count`, or `count` if it is not there."""
    position = 0
    while position < count and items[position] != item:
        position += 1
    return position


@inlined
def add_touched_lines(world: World, bundles: Table[Bundle], x: int, y: int, radius: int, count: int) -> int:
    """Adds a block's touched lines to the `count` that are in the scratch, and says how many that makes."""
    found, lines = world.scratch.lines, world.level.lines
    for bundle in bundles:
        overlaps_in_x = (load(bundle.left) < x + radius) & (load(bundle.right) > x - radius)
        overlapping = bits(overlaps_in_x & (load(bundle.bottom) < y + radius) & (load(bundle.top) > y - radius))
        while overlapping:
            line = bundle.line[lowest_bit(overlapping)]
            overlapping &= overlapping - 1
            if box_straddles_line(world, lines[line], x, y, radius) and position_in(found, count, line) == count:
                found[count] = line
                count += 1
    return count


@inlined
def blocks_under(world: World, x: int, y: int, radius: int) -> tuple[range, range]:
    """Gives the columns and rows of the grid that a box reaches. The endless floor has none."""
    level = world.level
    last_column = min(column_of(world, i32(x + radius)), level.columns - 1)
    last_row = min(row_of(world, i32(y + radius)), level.rows - 1)
    columns = range(max(column_of(world, i32(x - radius)), 0), last_column + 1)
    return columns, range(max(row_of(world, i32(y - radius)), 0), last_row + 1)


@part
def touched_lines(world: World, x: int, y: int, radius: int) -> Table[int]:
    """Gives the lines that a box touches, each once, in the engine's order. The next call overwrites them."""
    if world.level.is_endless:
        return span(world.scratch.lines, 0, 0)
    (columns, rows), count = blocks_under(world, x, y, radius), 0
    for column in columns:
        for row in rows:
            count = add_touched_lines(world, bundles_at(world.level, column, row), i32(x), i32(y), radius, count)
    return span(world.scratch.lines, 0, count)


@kernel
def lines_under(world: World, mobj: Mobj) -> Table[int]:
    """Gives the lines that a mobj touches where it stands. The next call of `touched_lines` overwrites them."""
    return touched_lines(world, mobj.x, mobj.y, mobj.radius)
