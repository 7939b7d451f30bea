"""Which side of a line a point is on, and where two lines cross. The engine has several tests, which round apart."""

from ....jit.compiler import inlined, kernel, part
from ....jit.lanes import Lanes, Mask, load, where
from ....jit.primitives import fixed_mul, i32, quotient
from ...fixed import FRACUNIT
from ...level.records import Bundle, Line, Ray
from ...state.world import World
from ..fixed_math import fixed_div

FRONT, BACK, ON = 0, 1, 2


@inlined
def is_behind_axis(line: Ray, x: int, y: int) -> bool:
    """All of Doom's tests treat a line along an axis in this way."""
    if line.dx == 0:
        return line.dy > 0 if x <= line.x else line.dy < 0
    return line.dx < 0 if y <= line.y else line.dx > 0


@inlined
def is_roughly_behind(line: Ray, x: int, y: int) -> bool:
    """This is Doom's test, which drops the fractions of the line's vector."""
    if line.dx == 0 or line.dy == 0:
        return is_behind_axis(line, x, y)
    return fixed_mul(i32(y - line.y), line.dx >> 16) >= fixed_mul(line.dy >> 16, i32(x - line.x))


@inlined
def side_by_signs(line: Ray, x: int, y: int) -> int:
    """Gives the side of an oblique line that the signs alone put a point on, or ON if they do not decide."""
    px, py = i32(x - line.x), i32(y - line.y)
    if line.dx == 0 or line.dy == 0 or (line.dx ^ line.dy ^ px ^ py) >= 0:
        return ON
    return BACK if (line.dy ^ px) < 0 else FRONT


@part
def point_on_line_side(world: World, line: Ray, x: int, y: int) -> bool:
    """Doom's P_PointOnLineSide. It is true behind the line."""
    return is_roughly_behind(line, x, y)


@part
def point_on_node_side(node: Ray, x: int, y: int) -> bool:
    """Doom's R_PointOnSide. It is true behind the node's line."""
    side = side_by_signs(node, x, y)
    return is_roughly_behind(node, x, y) if side == ON else side == BACK


@part
def point_on_divline_side(world: World, ray: Ray, x: int, y: int) -> bool:
    """Doom's P_PointOnDivlineSide. It is true behind the ray."""
    if ray.dx == 0 or ray.dy == 0:
        return is_behind_axis(ray, x, y)
    side = side_by_signs(ray, x, y)
    if side != ON:
        return side == BACK
    return fixed_mul(i32(y - ray.y) >> 8, ray.dx >> 8) >= fixed_mul(ray.dy >> 8, i32(x - ray.x) >> 8)


@inlined
def _times_whole(whole: Lanes, fixed: Lanes) -> Lanes:
    return whole * (fixed >> 16) + (whole * (fixed & 0xFFFF) >> 16)


@inlined
def point_on_lines_sides(lines: Bundle, x: int, y: int) -> Mask:
    """Doom's P_PointOnLineSide for a whole bundle. A line of no length has every point on one side."""
    start_x, start_y, dx, dy = load(lines.x), load(lines.y), load(lines.dx), load(lines.dy)
    # A line along an axis asks only whether the point is beyond it, so the point may as well be a unit to one side.
    is_oblique = (dx != 0) & (dy != 0)
    px = where(is_oblique, x - start_x, where(start_x < x, FRACUNIT, -FRACUNIT))
    py = where(is_oblique, y - start_y, where(start_y < y, FRACUNIT, -FRACUNIT))
    return _times_whole(dx >> 16, py) >= _times_whole(dy >> 16, px)


@inlined
def _coarse_product(lengths: Lanes, length: int) -> Lanes:
    """Gives FixedMul(lengths >> 8, length >> 8), in pieces that each fit in 32 bits."""
    whole, coarse = length >> 16, lengths >> 8
    return (lengths >> 16) * whole + ((coarse & 0xFF) * whole + (coarse * (length >> 8 & 0xFF) >> 8) >> 8)


@inlined
def points_on_divline_side(trace: Ray, x: Lanes, y: Lanes) -> Mask:
    """Doom's P_PointOnDivlineSide for several points."""
    if trace.dx == 0:
        return x <= trace.x if trace.dy > 0 else x > trace.x
    if trace.dy == 0:
        return y <= trace.y if trace.dx < 0 else y > trace.y
    px, py = x - trace.x, y - trace.y
    signs_decide = (px ^ py ^ (trace.dx ^ trace.dy)) < 0
    by_product = _coarse_product(py, trace.dx) >= _coarse_product(px, trace.dy)
    return (signs_decide & ((px ^ trace.dy) < 0)) | (~signs_decide & by_product)


@kernel
def divline_side(world: World, line: Ray, x: int, y: int) -> int:
    """Doom's P_DivlineSide, which sight uses. Before PrBoom it compares x with a horizontal line's y."""
    if line.dx == 0 or line.dy == 0:
        if line.dx == 0:
            is_on = x == line.x
        else:
            is_on = (x if world.rules.sight_confuses_axes else y) == line.y
        return ON if is_on else BACK if is_behind_axis(line, x, y) else FRONT
    across = i32((line.dy >> 16) * (i32(x - line.x) >> 16))
    along = i32((i32(y - line.y) >> 16) * (line.dx >> 16))
    return FRONT if along < across else ON if along == across else BACK


@inlined
def box_straddles_line(world: World, line: Line, x: int, y: int, radius: int) -> bool:
    """Says whether P_BoxOnLineSide gives -1, for a box whose bounds overlap the line's."""
    if line.dx == 0 or line.dy == 0:
        return True
    lean = radius if (line.dx < 0) == (line.dy < 0) else -radius
    upper_side = point_on_line_side(world, line, x - lean, y + radius)
    return upper_side != point_on_line_side(world, line, x + lean, y - radius)


@inlined
def rough_intercept_vector(trace: Ray, line: Ray) -> int:
    """Doom's P_InterceptVector. Gives how far along the trace the line is met."""
    divisor = i32(fixed_mul(line.dy >> 8, trace.dx) - fixed_mul(line.dx >> 8, trace.dy))
    if divisor == 0:
        return 0
    dividend = fixed_mul(i32(line.x - trace.x) >> 8, line.dy) + fixed_mul(i32(trace.y - line.y) >> 8, line.dx)
    return fixed_div(i32(dividend), divisor)


@part
def intercept_vector(world: World, trace: Ray, line: Ray) -> int:
    """P_InterceptVector. PrBoom works it out in 64 bits."""
    if not world.rules.exact_trace_fractions:
        return rough_intercept_vector(trace, line)
    divisor = (line.dy * trace.dx - line.dx * trace.dy) >> 16
    return i32(quotient(i32(line.x - trace.x) * line.dy - i32(line.y - trace.y) * line.dx, divisor))
