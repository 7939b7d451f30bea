"""The nearest wall along a short path."""

from ..jit.compiler import inlined, kernel
from ..jit.lanes import bits, load
from ..jit.primitives import i32, lowest_bit
from ..levels.records import Bundle, Line, Ray
from ..units import FRACUNIT, NONE
from ..worlds.records import Mobj, World
from .blocks import bundles_of, is_on_grid
from .paths import MOST_READINGS, begin_path, follow_path
from .sides import behind_lines, behind_trace, exact_fraction, is_behind_line, rough_fraction

SHORT_TRACE = 16 * FRACUNIT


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
        i32(ceiling - floor) < mobj.height
        or i32(ceiling - mobj.z) < mobj.height
        or i32(floor - mobj.z) > mobj.step_height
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


@kernel
def trace_for_obstacle(world: World, mobj: Mobj, x: int, y: int) -> None:
    """Follows the mobj's momentum from a point, and keeps in the scratch any obstacle nearer than the one there."""
    column, row = begin_path(world, x, y, i32(x + mobj.momx), i32(y + mobj.momy))
    for _ in range(MOST_READINGS):
        if is_on_grid(world.level, column.block, row.block):
            _read_block(world, mobj, column.block, row.block)
        goes_on, column, row = follow_path(column, row)
        if not goes_on:
            return
