"""The blockmap's grid, and the lines that a box touches."""

from ..jit.compiler import inlined, kernel
from ..jit.lanes import bits, load
from ..jit.primitives import i32, lowest_bit, span
from ..jit.structs import Table
from ..levels.records import Bundle, Level
from ..units import BLOCK_SHIFT
from ..worlds.records import Box, World
from .sides import straddles


@inlined
def column_of(world: World, x: int) -> int:
    return (x - world.level.origin_x) >> BLOCK_SHIFT


@inlined
def row_of(world: World, y: int) -> int:
    return (y - world.level.origin_y) >> BLOCK_SHIFT


@inlined
def is_on_grid(level: Level, column: int, row: int) -> bool:
    return level.is_endless or (0 <= column < level.columns and 0 <= row < level.rows)


@inlined
def bundles_of(level: Level, column: int, row: int) -> Table[Bundle]:
    block = level.blocks[row * level.columns + column]
    return span(level.bundles, block.first_bundle, block.end_bundle)


@inlined
def position_in(items: Table[int], count: int, item: int) -> int:
    """Where the item is among the first `count`, or `count` if it is not."""
    position = 0
    while position < count and items[position] != item:
        position += 1
    return position


@inlined
def touched_lines(world: World, x: int, y: int, radius: int) -> Table[int]:
    """The lines that a box touches, each once, in the engine's order. The next call overwrites them."""
    level, found, count = world.level, world.scratch.lines, 0
    if level.is_endless:
        return span(found, 0, 0)
    left, right, bottom, top = i32(x - radius), i32(x + radius), i32(y - radius), i32(y + radius)
    first_row, last_row = max(row_of(world, bottom), 0), min(row_of(world, top), level.rows - 1)
    for column in range(max(column_of(world, left), 0), min(column_of(world, right), level.columns - 1) + 1):
        for row in range(first_row, last_row + 1):
            for bundle in bundles_of(level, column, row):
                overlaps_in_x = (load(bundle.left) < right) & (load(bundle.right) > left)
                overlapping = bits(overlaps_in_x & (load(bundle.bottom) < top) & (load(bundle.top) > bottom))
                while overlapping:
                    line = bundle.line[lowest_bit(overlapping)]
                    overlapping &= overlapping - 1
                    if straddles(level.lines[line], x, y, radius) and position_in(found, count, line) == count:
                        found[count] = line
                        count += 1
    return span(found, 0, count)


@kernel
def room_around(world: World, box: Box, most: int) -> int:
    """How far the box can grow on every side, up to `most`, before it overlaps any line's bounding box."""
    level, room = world.level, most
    first_row, last_row = max(row_of(world, box.bottom - most), 0), min(row_of(world, box.top + most), level.rows - 1)
    last_column = min(column_of(world, box.right + most), level.columns - 1)
    for column in range(max(column_of(world, box.left - most), 0), last_column + 1):
        for row in range(first_row, last_row + 1):
            for bundle in bundles_of(level, column, row):
                for lane in range(len(bundle.line)):
                    gap_in_x = max(bundle.left[lane] - box.right, box.left - bundle.right[lane])
                    room = min(room, max(gap_in_x, bundle.bottom[lane] - box.top, box.bottom - bundle.top[lane]))
    return room
