"""The nearest wall along a short path."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.lanes import bits, load
from ...jit.primitives import i32, lowest_bit
from ...jit.structs import Table
from ..fixed import BLOCK_SHIFT, FRACUNIT
from ..level.records import Bundle, Line, Ray
from ..state import Mobj, World
from .arithmetic import aim
from .blocks import bundles_in, bundles_of, is_on_grid
from .paths import blocks_of_trace
from .sides import behind_lines, behind_trace, is_behind_line, trace_fraction

SHORT_TRACE = 16 * FRACUNIT


@part
def is_obstacle(world: World, mobj: Mobj, line: Line) -> bool:
    """Impassable two-sided lines are not, so a player stair-steps along them."""
    if not line.is_two_sided:
        return not is_behind_line(world, line, mobj.x, mobj.y)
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
def _is_short(dx: int, dy: int) -> bool:
    return max(abs(dx), abs(dy)) <= SHORT_TRACE


@part
def crossed_lines(world: World, trace: Ray, lines: Bundle, is_short: bool) -> int:
    """A bit for each line of the bundle that the trace crosses."""
    if is_short:  # this takes the lines to be endless, so a short trace can strike the extension of one
        return bits(behind_lines(lines, trace.x, trace.y) ^ behind_lines(lines, trace.x + trace.dx, trace.y + trace.dy))
    x, y = load(lines.x), load(lines.y)
    return bits(behind_trace(trace, x, y) ^ behind_trace(trace, x + load(lines.dx), y + load(lines.dy)))


@inlined
def _read_block(world: World, mobj: Mobj, bundles: Table[Bundle], is_short: bool) -> None:
    scratch = world.scratch
    for bundle in bundles:
        crossed = crossed_lines(world, scratch.ray, bundle, is_short)
        while crossed:
            index = bundle.line[lowest_bit(crossed)]
            crossed &= crossed - 1
            line = world.level.lines[index]
            if is_obstacle(world, mobj, line):
                fraction = trace_fraction(world, scratch.ray, line)
                if 0 <= fraction < scratch.obstacle_fraction:
                    scratch.obstacle, scratch.obstacle_fraction = index, fraction


@kernel
def _trace_through_blocks(world: World, mobj: Mobj, x: int, y: int, dx: int, dy: int) -> None:
    for block in blocks_of_trace(world, x, y, i32(x + dx), i32(y + dy)):
        _read_block(world, mobj, bundles_in(world.level, block), _is_short(world.scratch.ray.dx, world.scratch.ray.dy))


@inlined
def _stays_inside_block(from_origin: int, travel: int) -> bool:
    """On one axis. A start on the block's edge does not count."""
    return (from_origin - 1) >> BLOCK_SHIFT == from_origin >> BLOCK_SHIFT == (from_origin + travel) >> BLOCK_SHIFT


@inlined
def trace_for_obstacle(world: World, mobj: Mobj, x: int, y: int, dx: int, dy: int) -> None:
    """Follows a move from a point, and keeps in the scratch any obstacle nearer than the one there."""
    level = world.level
    east, north = x - level.origin_x, y - level.origin_y
    if not (_is_short(dx, dy) and _stays_inside_block(east, dx) and _stays_inside_block(north, dy)):  # as few do
        _trace_through_blocks(world, mobj, x, y, dx, dy)
    elif is_on_grid(level, east >> BLOCK_SHIFT, north >> BLOCK_SHIFT):
        aim(world.scratch.ray, x, y, x + dx, y + dy)
        _read_block(world, mobj, bundles_of(level, east >> BLOCK_SHIFT, north >> BLOCK_SHIFT), True)
