"""Side tests and crossings that are finer than Doom's, and tracing with them line by line."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part, usual
from ....jit.primitives import i32, mul, nearest, quotient, span
from ....jit.structs import Table
from ...fixed import FRACUNIT
from ...level.records import Bundle, Line, Ray
from ...state import Mobj, World
from ..blocks import add_touched_lines, blocks_under, bundles_of
from ..sides import BACK, ON, is_behind_axis, is_behind_line, is_roughly_behind, side_by_signs
from ..sliding import along_oblique_wall

along_wall_by_angles = usual(along_oblique_wall)


@part
def is_behind_trace(world: World, ray: Ray, x: int, y: int) -> bool:
    """For a ray of any length."""
    if ray.dx == 0 or ray.dy == 0:
        return is_behind_axis(ray, x, y)
    side = side_by_signs(ray, x, y)
    if side != ON:
        return side == BACK
    return mul(i32(y - ray.y) >> 8, ray.dx >> 8) >= mul(ray.dy >> 8, i32(x - ray.x) >> 8)


is_roughly_behind_trace = usual(is_behind_trace)


@inlined
def is_exactly_behind(world: World, line: Ray, x: int, y: int) -> bool:
    if line.dx == 0 or line.dy == 0:
        return is_behind_axis(line, x, y)
    return i32(y - line.y) * line.dx >= line.dy * i32(x - line.x)


@inlined
def is_exactly_behind_trace(world: World, ray: Ray, x: int, y: int) -> bool:
    side = side_by_signs(ray, x, y)
    return is_exactly_behind(world, ray, x, y) if side == ON else side == BACK


@inlined
def is_clearly_behind(line: Ray, x: int, y: int) -> bool:
    """One test for lines of every slope. A point on the line, or all but on it, is in front."""
    return (i32(y - line.y) * line.dx - i32(x - line.x) * line.dy) >> 32 > 0


@inlined
def is_clearly_behind_in_sight(world: World, ray: Ray, x: int, y: int) -> bool:
    return is_clearly_behind(ray, x, y)


@inlined
def is_clearly_behind_line(world: World, line: Ray, x: int, y: int) -> bool:
    return is_roughly_behind(line, x, y) if world.rules.side_tests_are_rough else is_clearly_behind(line, x, y)


@inlined
def is_clearly_behind_trace(world: World, ray: Ray, x: int, y: int) -> bool:
    is_rough = world.rules.side_tests_are_rough
    return is_roughly_behind_trace(world, ray, x, y) if is_rough else is_clearly_behind(ray, x, y)


@inlined
def _is_crossed(world: World, trace: Ray, line: Line, is_short: bool) -> bool:
    if is_short:
        is_start_behind = is_behind_line(world, line, trace.x, trace.y)
        return is_start_behind != is_behind_line(world, line, trace.x + trace.dx, trace.y + trace.dy)
    is_start_behind = is_behind_trace(world, trace, line.x, line.y)
    return is_start_behind != is_behind_trace(world, trace, line.x + line.dx, line.y + line.dy)


@kernel
def crossed_one_by_one(world: World, trace: Ray, lines: Bundle, is_short: bool) -> int:
    """These tests need 64 bits, which lanes do not have."""
    crossed, bit = 0, 1
    for index in lines.line:
        if index == NONE:
            break
        if _is_crossed(world, trace, world.level.lines[index], is_short):
            crossed |= bit
        bit <<= 1
    return crossed


@inlined
def touched_row_by_row(world: World, x: int, y: int, radius: int) -> Table[int]:
    (columns, rows), count = blocks_under(world, x, y, radius), 0
    for row in rows:
        for column in columns:
            count = add_touched_lines(world, bundles_of(world.level, column, row), x, y, radius, count)
    return span(world.scratch.lines, 0, count)


@kernel
def real_fraction(world: World, trace: Ray, line: Ray) -> int:
    divisor = float(line.dy) * trace.dx - float(line.dx) * trace.dy
    if divisor == 0:
        return 0
    return nearest((float(line.x - trace.x) * line.dy + float(trace.y - line.y) * line.dx) / divisor * FRACUNIT)


@kernel
def project_on_to_wall(world: World, mobj: Mobj, line: Line, dx: int, dy: int) -> tuple[int, int]:
    """By where the move, and the perpendicular from the mobj, meet the wall."""
    if world.rules.walls_can_be_run:
        return along_wall_by_angles(world, mobj, line, dx, dy)
    ray = world.scratch.ray
    ray.x, ray.y, ray.dx, ray.dy = mobj.x, mobj.y, line.dy, -line.dx
    foot = real_fraction(world, line, ray)
    ray.dx, ray.dy = dx, dy
    along, reach = i32(real_fraction(world, line, ray) - foot), real_fraction(world, ray, line)
    return i32(quotient(along * line.dx, reach)), i32(quotient(along * line.dy, reach))
