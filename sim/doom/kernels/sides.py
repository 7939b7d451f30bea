"""Which side of a line a point is on, and where two lines cross. The engine has several tests, which round apart."""

from ...jit.compiler import inlined, kernel, part
from ...jit.lanes import Lanes, Mask, load, where
from ...jit.primitives import i32, mul, quotient
from ..fixed import FRACUNIT
from ..level.records import Bundle, Line, Ray
from ..state import World
from .arithmetic import div, mul_lanes

FRONT, BACK, ON = 0, 1, 2


@inlined
def is_behind_axis(line: Ray, x: int, y: int) -> bool:
    if line.dx == 0:
        return line.dy > 0 if x <= line.x else line.dy < 0
    return line.dx < 0 if y <= line.y else line.dx > 0


@inlined
def is_roughly_behind(line: Ray, x: int, y: int) -> bool:
    if line.dx == 0 or line.dy == 0:
        return is_behind_axis(line, x, y)
    return mul(i32(y - line.y), line.dx >> 16) >= mul(line.dy >> 16, i32(x - line.x))


@inlined
def side_by_signs(line: Ray, x: int, y: int) -> int:
    """The side of an oblique line that the signs alone put a point on, or ON if they do not decide."""
    px, py = i32(x - line.x), i32(y - line.y)
    if line.dx == 0 or line.dy == 0 or (line.dx ^ line.dy ^ px ^ py) >= 0:
        return ON
    return BACK if (line.dy ^ px) < 0 else FRONT


@part
def is_behind_line(world: World, line: Ray, x: int, y: int) -> bool:
    return is_roughly_behind(line, x, y)


@part
def is_behind_node(node: Ray, x: int, y: int) -> bool:
    side = side_by_signs(node, x, y)
    return is_roughly_behind(node, x, y) if side == ON else side == BACK


@inlined
def _times_whole(whole: Lanes, fixed: Lanes) -> Lanes:
    return whole * (fixed >> 16) + (whole * (fixed & 0xFFFF) >> 16)


@inlined
def behind_lines(lines: Bundle, x: int, y: int) -> Mask:
    """`is_roughly_behind`, for a whole bundle. A line of no length has every point on one side."""
    start_x, start_y, dx, dy = load(lines.x), load(lines.y), load(lines.dx), load(lines.dy)
    # A line along an axis asks only whether the point is beyond it, so the point may as well be a unit to one side.
    is_oblique = (dx != 0) & (dy != 0)
    px = where(is_oblique, x - start_x, where(start_x < x, FRACUNIT, -FRACUNIT))
    py = where(is_oblique, y - start_y, where(start_y < y, FRACUNIT, -FRACUNIT))
    return _times_whole(dx >> 16, py) >= _times_whole(dy >> 16, px)


@inlined
def behind_trace(trace: Ray, x: Lanes, y: Lanes) -> Mask:
    """The side of some points by the trace test, for a trace of less than 256 units."""
    if trace.dx == 0:
        return x <= trace.x if trace.dy > 0 else x > trace.x
    if trace.dy == 0:
        return y <= trace.y if trace.dx < 0 else y > trace.y
    px, py = x - trace.x, y - trace.y
    signs_decide = (px ^ py ^ (trace.dx ^ trace.dy)) < 0
    by_product = mul_lanes(py >> 8, trace.dx >> 8) >= mul_lanes(px >> 8, trace.dy >> 8)
    return (signs_decide & ((px ^ trace.dy) < 0)) | (~signs_decide & by_product)


@kernel
def sight_side(world: World, line: Ray, x: int, y: int) -> int:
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
def straddles(world: World, line: Line, x: int, y: int, radius: int) -> bool:
    """Whether a box whose bounds overlap the line's has corners on both sides of it."""
    if line.dx == 0 or line.dy == 0:
        return True
    lean = radius if (line.dx < 0) == (line.dy < 0) else -radius
    return is_behind_line(world, line, x - lean, y + radius) != is_behind_line(world, line, x + lean, y - radius)


@inlined
def rough_fraction(trace: Ray, line: Ray) -> int:
    """How far along the trace the line is met."""
    divisor = i32(mul(line.dy >> 8, trace.dx) - mul(line.dx >> 8, trace.dy))
    if divisor == 0:
        return 0
    return div(i32(mul(i32(line.x - trace.x) >> 8, line.dy) + mul(i32(trace.y - line.y) >> 8, line.dx)), divisor)


@inlined
def exact_fraction(trace: Ray, line: Ray) -> int:
    divisor = (line.dy * trace.dx - line.dx * trace.dy) >> 16
    return i32(quotient(i32(line.x - trace.x) * line.dy - i32(line.y - trace.y) * line.dx, divisor))


@part
def trace_fraction(world: World, trace: Ray, line: Ray) -> int:
    return exact_fraction(trace, line) if world.rules.exact_trace_fractions else rough_fraction(trace, line)
