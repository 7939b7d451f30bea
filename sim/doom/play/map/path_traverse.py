"""The blocks along a path, in the order that Doom's P_PathTraverse reads them. It can miss some."""

from typing import NamedTuple

from ....jit.compiler import inlined, part
from ....jit.primitives import fixed_mul, i32, span
from ....jit.structs import Table
from ...fixed import BLOCK_SHIFT, FRACUNIT
from ...state.world import World
from ..fixed_math import fixed_div, set_ray
from .blockmap_lines import is_on_grid

WITHIN_BLOCK = (1 << BLOCK_SHIFT) - 1
MAPBTOFRAC = BLOCK_SHIFT - 16  # This shift makes a length a 16.16 number of blocks.
NO_SLOPE = 256 * FRACUNIT
MOST_READINGS = 64


class Axis(NamedTuple):
    """Progress along x, in columns, or along y, in rows."""

    block: int
    last_block: int
    step: int
    across: int  # The path is here on the other axis at the next boundary, in 16.16 blocks.
    slope: int
    to_boundary: int  # This is the distance from the start, in 16.16 blocks.


@inlined
def _axis(along: int, end_along: int, across: int, end_across: int) -> Axis:
    block, last_block = along >> BLOCK_SHIFT, end_along >> BLOCK_SHIFT
    if block == last_block:
        return Axis(block, last_block, 0, (across >> MAPBTOFRAC) + NO_SLOPE, NO_SLOPE, FRACUNIT)
    slope = fixed_div(i32(end_across - across), abs(i32(end_along - along)))
    into_block = (along >> MAPBTOFRAC) & (FRACUNIT - 1)
    step, to_boundary = (1, FRACUNIT - into_block) if last_block > block else (-1, into_block)
    first_across = i32((across >> MAPBTOFRAC) + fixed_mul(to_boundary, slope))
    return Axis(block, last_block, step, first_across, slope, to_boundary)


@inlined
def begin_path(world: World, x: int, y: int, end_x: int, end_y: int) -> tuple[Axis, Axis]:
    """Sets the scratch's trace. A start that is on a block's edge is moved off it."""
    level = world.level
    if (x - level.origin_x) & WITHIN_BLOCK == 0:
        x += FRACUNIT
    if (y - level.origin_y) & WITHIN_BLOCK == 0:
        y += FRACUNIT
    set_ray(world.scratch.trace, x, y, end_x, end_y)
    x, y = i32(x - level.origin_x), i32(y - level.origin_y)
    end_x, end_y = i32(end_x - level.origin_x), i32(end_y - level.origin_y)
    return _axis(x, end_x, y, end_y), _axis(y, end_y, x, end_x)


@inlined
def stepped(axis: Axis) -> Axis:
    across = i32(axis.across + axis.slope)
    return Axis(axis.block + axis.step, axis.last_block, axis.step, across, axis.slope, axis.to_boundary)


@inlined
def add_to_path(world: World, count: int, column: int, row: int) -> int:
    if not is_on_grid(world.level, column, row):
        return count
    world.scratch.path[count] = row * world.level.columns + column
    return count + 1


@part
def blocks_of_trace(world: World, x: int, y: int, end_x: int, end_y: int) -> Table[int]:
    """Sets the scratch's trace too. The next call overwrites the blocks."""
    (column, row), count = begin_path(world, x, y, end_x, end_y), 0
    for _ in range(MOST_READINGS):
        count = add_to_path(world, count, column.block, row.block)
        if column.block == column.last_block and row.block == row.last_block:
            break
        if column.across >> 16 == row.block:
            column = stepped(column)
        elif row.across >> 16 == column.block:
            row = stepped(row)
        else:  # The engine reads this block again and again, until it gives up.
            break
    return span(world.scratch.path, 0, count)
