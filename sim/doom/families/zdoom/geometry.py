"""ZDoom's arithmetic, side tests and searches of the blockmap, which are finer than Doom's and reach further."""

import math

from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import i32, nearest, quotient, span
from ....jit.structs import Table
from ...fixed import ANGLE_180, ANGLE_MASK, FRACUNIT, INT_MAX
from ...level.records import Line, Ray
from ...play.fixed_math import point_to_angle_by_table
from ...play.map.blockmap_lines import add_touched_lines, blocks_under, bundles_at, column_of, row_of
from ...play.map.check_lines import check_line, note_special_line
from ...play.map.sides import is_roughly_behind, point_on_divline_side
from ...play.map.slide import along_oblique_wall
from ...state.mobj import Mobj
from ...state.world import World
from ..shared.touched_things import BLOCKS_ACROSS

TABLE_RANGE = INT_MAX // 4  # From here on, the table of angles would overflow.

divline_side_as_in_doom, along_wall_by_angles = usual(point_on_divline_side), usual(along_oblique_wall)
check_line_as_in_boom = usual(check_line)


@inlined
def overflows_later(dividend: int, divisor: int) -> bool:
    """ZDoom's FixedDiv has one more bit of range."""
    return abs(dividend) >> 15 >= abs(divisor)


@kernel
def angle_near_or_far(world: World, dx: int, dy: int) -> int:
    """ZDoom's R_PointToAngle2."""
    if max(abs(dx), abs(dy)) < TABLE_RANGE:
        return point_to_angle_by_table(world, dx, dy)
    return nearest(math.atan2(float(dy), float(dx)) * (ANGLE_180 / math.pi)) & ANGLE_MASK


@inlined
def is_clearly_behind(line: Ray, x: int, y: int) -> bool:
    """ZDoom has one test for lines of every slope. A point on the line, or all but on it, is in front."""
    return (i32(y - line.y) * line.dx - i32(x - line.x) * line.dy) >> 32 > 0


@inlined
def clear_side_in_sight(world: World, ray: Ray, x: int, y: int) -> bool:
    return is_clearly_behind(ray, x, y)


@inlined
def clear_line_side(world: World, line: Ray, x: int, y: int) -> bool:
    """ZDoom's P_PointOnLineSide. compat_pointonline brings back Doom's."""
    return is_roughly_behind(line, x, y) if world.rules.side_tests_are_rough else is_clearly_behind(line, x, y)


@inlined
def clear_divline_side(world: World, ray: Ray, x: int, y: int) -> bool:
    is_rough = world.rules.side_tests_are_rough
    return divline_side_as_in_doom(world, ray, x, y) if is_rough else is_clearly_behind(ray, x, y)


@kernel
def real_intercept_vector(world: World, trace: Ray, line: Ray) -> int:
    """ZDoom's P_InterceptVector works in doubles."""
    divisor = float(line.dy) * trace.dx - float(line.dx) * trace.dy
    if divisor == 0:
        return 0
    return nearest((float(line.x - trace.x) * line.dy + float(trace.y - line.y) * line.dx) / divisor * FRACUNIT)


@kernel
def project_on_to_wall(world: World, mobj: Mobj, line: Line, dx: int, dy: int) -> tuple[int, int]:
    """ZDoom's FSlide::HitSlideLine goes by where the move, and the perpendicular from the mobj, meet the wall."""
    if world.rules.walls_can_be_run:
        return along_wall_by_angles(world, mobj, line, dx, dy)
    ray = world.scratch.trace
    ray.x, ray.y, ray.dx, ray.dy = mobj.x, mobj.y, line.dy, -line.dx
    foot = real_intercept_vector(world, line, ray)
    ray.dx, ray.dy = dx, dy
    along, reach = i32(real_intercept_vector(world, line, ray) - foot), real_intercept_vector(world, ray, line)
    return i32(quotient(along * line.dx, reach)), i32(quotient(along * line.dy, reach))


@inlined
def touched_row_by_row(world: World, x: int, y: int, radius: int) -> Table[int]:
    """ZDoom's FBlockLinesIterator."""
    (columns, rows), count = blocks_under(world, x, y, radius), 0
    for row in rows:
        for column in columns:
            count = add_touched_lines(world, bundles_at(world.level, column, row), x, y, radius, count)
    return span(world.scratch.lines, 0, count)


@inlined
def scan_past_walls(world: World, mobj: Mobj, index: int, x: int, y: int) -> bool:
    """ZDoom's P_CheckPosition reads all the lines, even after one has refused the move."""
    if not check_line_as_in_boom(world, mobj, index, x, y):
        world.scratch.probe.is_walled = True
        note_special_line(world, index)
    return True


@inlined
def whole_margin(world: World) -> int:
    """ZDoom lists a mobj in every block that it overlaps, so it misses none."""
    return world.widest


@inlined
def rank_of_first_shared_block(world: World, other: Mobj, left: int, bottom: int) -> int:
    """ZDoom's FBlockThingsIterator goes row by row, and meets a mobj in the first block that both overlap."""
    row = max(row_of(world, other.y - other.radius) - row_of(world, bottom), 0)
    return row * BLOCKS_ACROSS + max(column_of(world, other.x - other.radius) - column_of(world, left), 0)
