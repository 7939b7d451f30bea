"""Which side of a line a point is on, and where two lines cross. The engine has several tests, which round apart."""

from ..jit.compiler import inlined, kernel
from ..jit.primitives import i32, quotient
from ..levels.records import Line, Ray
from ..worlds.records import World
from .arithmetic import div, mul

FRONT, BACK, ON = 0, 1, 2


@inlined
def _is_behind_axis(line: Ray, x: int, y: int) -> bool:
    if line.dx == 0:
        return line.dy > 0 if x <= line.x else line.dy < 0
    return line.dx < 0 if y <= line.y else line.dx > 0


@inlined
def is_behind_line(line: Ray, x: int, y: int) -> bool:
    if line.dx == 0 or line.dy == 0:
        return _is_behind_axis(line, x, y)
    return mul(i32(y - line.y), line.dx >> 16) >= mul(line.dy >> 16, i32(x - line.x))


@inlined
def _is_behind_by_sign_or_product(line: Ray, x: int, y: int, line_shift: int, point_shift: int) -> bool:
    if line.dx == 0 or line.dy == 0:
        return _is_behind_axis(line, x, y)
    px, py = i32(x - line.x), i32(y - line.y)
    if (line.dx ^ line.dy ^ px ^ py) < 0:
        return (line.dy ^ px) < 0
    return mul(py >> point_shift, line.dx >> line_shift) >= mul(line.dy >> line_shift, px >> point_shift)


@inlined
def is_behind_node(node: Ray, x: int, y: int) -> bool:
    return _is_behind_by_sign_or_product(node, x, y, 16, 0)


@inlined
def is_behind_trace(trace: Ray, x: int, y: int) -> bool:
    return _is_behind_by_sign_or_product(trace, x, y, 8, 8)


@kernel
def sight_side(world: World, line: Ray, x: int, y: int) -> int:
    if line.dx == 0 or line.dy == 0:
        if line.dx == 0:
            is_on = x == line.x
        else:
            is_on = (x if world.rules.sight_confuses_axes else y) == line.y
        return ON if is_on else BACK if _is_behind_axis(line, x, y) else FRONT
    across = i32((line.dy >> 16) * (i32(x - line.x) >> 16))
    along = i32((i32(y - line.y) >> 16) * (line.dx >> 16))
    return FRONT if along < across else ON if along == across else BACK


@inlined
def straddles(line: Line, x: int, y: int, radius: int) -> bool:
    """Whether a box whose bounds overlap the line's has corners on both sides of it."""
    if line.dx == 0 or line.dy == 0:
        return True
    lean = radius if (line.dx < 0) == (line.dy < 0) else -radius
    return is_behind_line(line, x - lean, y + radius) != is_behind_line(line, x + lean, y - radius)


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
