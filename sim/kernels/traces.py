"""The nearest wall along a short path, found by walking the blockmap as the engine does [P_PathTraverse]."""

from ..jit.compiler import inlined, kernel
from ..jit.lanes import bits, load
from ..jit.primitives import i32, lowest_bit
from ..levels.records import Bundle, Line, Ray
from ..units import BLOCK_SHIFT, FRACUNIT, NONE
from ..worlds.records import Mobj, World
from .arithmetic import aim, div, mul
from .blocks import bundles_of, is_on_grid
from .collision import TALLEST_STEP
from .sides import behind_lines, behind_trace, exact_fraction, is_behind_line, rough_fraction

WITHIN_BLOCK = (1 << BLOCK_SHIFT) - 1
TO_BLOCKS = BLOCK_SHIFT - 16  # the shift that makes a length a 16.16 number of blocks
SHORT_TRACE = 16 * FRACUNIT
MOST_READINGS = 64
NO_SLOPE = 256 * FRACUNIT


@inlined
def _is_obstacle(world: World, mobj: Mobj, line: Line) -> bool:
    """Impassable two-sided lines are not, so a player stair-steps along them."""
    if not line.is_two_sided:
        return not is_behind_line(line, mobj.x, mobj.y)
    if line.back == NONE:
        return True
    front, back = world.sectors[line.front], world.sectors[line.back]
    floor, ceiling = max(front.floor, back.floor), min(front.ceiling, back.ceiling)
    return (
        i32(ceiling - floor) < mobj.height or i32(ceiling - mobj.z) < mobj.height or i32(floor - mobj.z) > TALLEST_STEP
    )


@inlined
def _crossed(trace: Ray, lines: Bundle) -> int:
    """A bit for each line of the bundle that the trace crosses."""
    if abs(trace.dx) > SHORT_TRACE or abs(trace.dy) > SHORT_TRACE:
        x, y = load(lines.x), load(lines.y)
        return bits(behind_trace(trace, x, y) ^ behind_trace(trace, x + load(lines.dx), y + load(lines.dy)))
    # This takes the lines to be endless, so a short trace can strike the extension of one.
    return bits(behind_lines(lines, trace.x, trace.y) ^ behind_lines(lines, trace.x + trace.dx, trace.y + trace.dy))


@inlined
def _read_block(world: World, mobj: Mobj, column: int, row: int) -> None:
    level, scratch = world.level, world.scratch
    trace = scratch.ray
    for bundle in bundles_of(level, column, row):
        crossed = _crossed(trace, bundle)
        while crossed:
            index = bundle.line[lowest_bit(crossed)]
            crossed &= crossed - 1
            line = level.lines[index]
            if _is_obstacle(world, mobj, line):
                is_exact = world.rules.exact_trace_fractions
                fraction = exact_fraction(trace, line) if is_exact else rough_fraction(trace, line)
                if 0 <= fraction < scratch.obstacle_fraction:
                    scratch.obstacle, scratch.obstacle_fraction = index, fraction


@inlined
def _first_crossing(along: int, end_along: int, across: int, end_across: int) -> tuple[int, int, int]:
    """For one axis: the step in blocks, the other axis's value at the first boundary, and its gain at each."""
    if end_along >> BLOCK_SHIFT == along >> BLOCK_SHIFT:
        return 0, (across >> TO_BLOCKS) + NO_SLOPE, NO_SLOPE
    slope = div(i32(end_across - across), abs(i32(end_along - along)))
    into_block = (along >> TO_BLOCKS) & (FRACUNIT - 1)
    if end_along > along:
        return 1, i32((across >> TO_BLOCKS) + mul(FRACUNIT - into_block, slope)), slope
    return -1, i32((across >> TO_BLOCKS) + mul(into_block, slope)), slope


@kernel
def trace_for_obstacle(world: World, mobj: Mobj, x: int, y: int) -> None:
    """Follows the mobj's momentum from a point, and keeps in the scratch any obstacle nearer than the one there."""
    level = world.level
    end_x, end_y = i32(x + mobj.momx), i32(y + mobj.momy)
    if (x - level.origin_x) & WITHIN_BLOCK == 0:
        x += FRACUNIT
    if (y - level.origin_y) & WITHIN_BLOCK == 0:
        y += FRACUNIT
    aim(world.scratch.ray, x, y, end_x, end_y)

    x, y = i32(x - level.origin_x), i32(y - level.origin_y)
    end_x, end_y = i32(end_x - level.origin_x), i32(end_y - level.origin_y)
    column, row = x >> BLOCK_SHIFT, y >> BLOCK_SHIFT
    column_step, next_y, y_gain = _first_crossing(x, end_x, y, end_y)
    row_step, next_x, x_gain = _first_crossing(y, end_y, x, end_x)
    for _ in range(MOST_READINGS):
        if is_on_grid(level, column, row):
            _read_block(world, mobj, column, row)
        if column == end_x >> BLOCK_SHIFT and row == end_y >> BLOCK_SHIFT:
            return
        if next_y >> 16 == row:
            column, next_y = column + column_step, i32(next_y + y_gain)
        elif next_x >> 16 == column:
            row, next_x = row + row_step, i32(next_x + x_gain)
        else:
            return  # the engine reads this block until it gives up, and so misses the rest
