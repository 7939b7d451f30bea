"""Eternity's and ZDoom's paths through the blockmap, which do not lose their way at the corner of a block."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import span
from ....jit.structs import Table
from ...fixed import FRACUNIT
from ...level.records import Bundle, Line, Ray
from ...play.map.path_traverse import Axis, add_to_path, begin_path, stepped
from ...play.map.sides import point_on_divline_side, point_on_line_side
from ...state.world import World

MOST_CORNER_READINGS = 100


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
    """With `stops_at_end`, each axis stops by itself. Otherwise one of them can overshoot."""
    if abs(column.slope) == abs(row.slope) == FRACUNIT and _phase(column) == _phase(row):  # It meets every corner.
        column, row = _starting_in(column, row.block), _starting_in(row, column.block)
    count = 0
    for _ in range(MOST_CORNER_READINGS):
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
    """ZDoom's FPathTraverse."""
    column, row = begin_path(world, x, y, end_x, end_y)
    return _blocks_between(world, column, row, False)


@inlined
def sight_round_corners(world: World, x: int, y: int, end_x: int, end_y: int) -> Table[int]:
    """ZDoom's P_SightPathTraverse, and Eternity's CAM_SightPathTraverse."""
    column, row = begin_path(world, x, y, end_x, end_y)
    return _blocks_between(world, column, row, True)


@inlined
def _is_crossed(world: World, trace: Ray, line: Line, is_short: bool) -> bool:
    if is_short:
        start_side = point_on_line_side(world, line, trace.x, trace.y)
        return start_side != point_on_line_side(world, line, trace.x + trace.dx, trace.y + trace.dy)
    start_side = point_on_divline_side(world, trace, line.x, line.y)
    return start_side != point_on_divline_side(world, trace, line.x + line.dx, line.y + line.dy)


@kernel
def crossed_one_by_one(world: World, trace: Ray, lines: Bundle, is_short: bool) -> int:
    """These engines' side tests need 64 bits, which lanes do not have."""
    crossed, bit = 0, 1
    for index in lines.line:
        if index == NONE:
            break
        if _is_crossed(world, trace, world.level.lines[index], is_short):
            crossed |= bit
        bit <<= 1
    return crossed
