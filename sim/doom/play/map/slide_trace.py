"""The nearest wall along a short path: Doom's PIT_AddLineIntercepts and PTR_SlideTraverse."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.lanes import bits, load
from ....jit.primitives import i32, lowest_bit
from ....jit.structs import Table
from ...fixed import FRACUNIT
from ...level.records import Bundle, Line, Ray
from ...state.mobj import Mobj
from ...state.world import World
from ..spawn import step_height
from .blockmap_lines import bundles_in
from .path_traverse import blocks_of_trace
from .sectors import line_opening
from .sides import intercept_vector, point_on_line_side, point_on_lines_sides, points_on_divline_side

SHORT_TRACE = 16 * FRACUNIT


@part
def is_obstacle(world: World, mobj: Mobj, line: Line) -> bool:
    """An impassable two-sided line is not one, so a player stair-steps along it."""
    if not line.is_two_sided:
        return not point_on_line_side(world, line, mobj.x, mobj.y)
    if line.back == NONE:
        return True
    floor, ceiling = line_opening(world, line)
    is_too_low = i32(ceiling - floor) < mobj.height or i32(ceiling - mobj.z) < mobj.height
    return is_too_low or i32(floor - mobj.z) > step_height(world, mobj)


@inlined
def is_short_trace(dx: int, dy: int) -> bool:
    return max(abs(dx), abs(dy)) <= SHORT_TRACE


@part
def crossed_lines(world: World, trace: Ray, lines: Bundle, is_short: bool) -> int:
    """Gives a bit for each line of the bundle that the trace crosses."""
    if is_short:  # The engine takes the lines to be endless here, so a short trace can strike the extension of one.
        start_sides = point_on_lines_sides(lines, trace.x, trace.y)
        return bits(start_sides ^ point_on_lines_sides(lines, trace.x + trace.dx, trace.y + trace.dy))
    x, y = load(lines.x), load(lines.y)
    start_sides = points_on_divline_side(trace, x, y)
    return bits(start_sides ^ points_on_divline_side(trace, x + load(lines.dx), y + load(lines.dy)))


@inlined
def find_obstacle_among(world: World, mobj: Mobj, bundles: Table[Bundle], is_short: bool) -> None:
    scratch = world.scratch
    for bundle in bundles:
        crossed = crossed_lines(world, scratch.trace, bundle, is_short)
        while crossed:
            index = bundle.line[lowest_bit(crossed)]
            crossed &= crossed - 1
            line = world.level.lines[index]
            if is_obstacle(world, mobj, line):
                fraction = intercept_vector(world, scratch.trace, line)
                if 0 <= fraction < scratch.bestslidefrac:
                    scratch.bestslideline, scratch.bestslidefrac = index, fraction


@kernel
def trace_through_blocks(world: World, mobj: Mobj, x: int, y: int, dx: int, dy: int) -> None:
    trace = world.scratch.trace
    for block in blocks_of_trace(world, x, y, i32(x + dx), i32(y + dy)):
        find_obstacle_among(world, mobj, bundles_in(world.level, block), is_short_trace(trace.dx, trace.dy))


@part
def trace_for_obstacle(world: World, mobj: Mobj, x: int, y: int, dx: int, dy: int) -> None:
    """Follows a move from a point, and keeps in the scratch any obstacle that is nearer than the one there."""
    trace_through_blocks(world, mobj, x, y, dx, dy)
