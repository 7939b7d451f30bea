"""Paths through the blockmap that do not lose their way at the corner of a block."""

from ....jit.compiler import inlined, kernel
from ....jit.primitives import span
from ....jit.structs import Table
from ...fixed import FRACUNIT
from ...state import World
from ..paths import Axis, add_to_path, begin_path, stepped

MOST_READINGS = 100


@inlined
def _phase(axis: Axis) -> int:
    return FRACUNIT - axis.to_boundary if axis.slope < 0 else axis.to_boundary


@inlined
def _starting_in(axis: Axis, block: int) -> Axis:
    return Axis(axis.block, axis.last_block, axis.step, block << 16, axis.slope, axis.to_boundary)


@inlined
def _advanced(axis: Axis, stops_at_end: bool) -> Axis:
    axis = stepped(axis)
    step = 0 if stops_at_end and axis.block == axis.last_block else axis.step
    return Axis(axis.block, axis.last_block, step, axis.across, axis.slope, axis.to_boundary)


@kernel
def _blocks_between(world: World, column: Axis, row: Axis, stops_at_end: bool) -> Table[int]:
    """`stops_at_end`: each axis stops by itself, where otherwise one can overshoot."""
    if abs(column.slope) == abs(row.slope) == FRACUNIT and _phase(column) == _phase(row):  # it meets every corner
        column, row = _starting_in(column, row.block), _starting_in(row, column.block)
    count = 0
    for _ in range(MOST_READINGS):
        count = add_to_path(world, count, column.block, row.block)
        next_is_column, next_is_row = column.across >> 16 == row.block, row.across >> 16 == column.block
        if (column.block == column.last_block and row.block == row.last_block) or not (next_is_column or next_is_row):
            break
        if next_is_column and next_is_row:
            count = add_to_path(world, count, column.block + column.step, row.block)
            count = add_to_path(world, count, column.block, row.block + row.step)
        column = _advanced(column, stops_at_end) if next_is_column else column
        row = _advanced(row, stops_at_end) if next_is_row else row
    return span(world.scratch.path, 0, count)


@inlined
def trace_round_corners(world: World, x: int, y: int, end_x: int, end_y: int) -> Table[int]:
    column, row = begin_path(world, x, y, end_x, end_y)
    return _blocks_between(world, column, row, False)


@inlined
def sight_round_corners(world: World, x: int, y: int, end_x: int, end_y: int) -> Table[int]:
    column, row = begin_path(world, x, y, end_x, end_y)
    return _blocks_between(world, column, row, True)
