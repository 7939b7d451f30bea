"""The tests of sides that keep a line's fractions. Eternity always has them, and dsda-doom has them on newer maps."""

from ....jit.compiler import inlined
from ....jit.primitives import i32
from ...level.records import Ray
from ...play.map.sides import BACK, ON, is_behind_axis, side_by_signs
from ...state.world import World


@inlined
def _is_precisely_behind(line: Ray, x: int, y: int) -> bool:
    if line.dx == 0 or line.dy == 0:
        return is_behind_axis(line, x, y)
    return i32(y - line.y) * line.dx >= line.dy * i32(x - line.x)


@inlined
def precise_line_side(world: World, line: Ray, x: int, y: int) -> bool:
    """Eternity's P_PointOnLineSidePrecise, and dsda-doom's P_ZDoomPointOnLineSide."""
    return _is_precisely_behind(line, x, y)


@inlined
def precise_node_side(node: Ray, x: int, y: int) -> bool:
    """dsda-doom's R_ZDoomPointOnSide."""
    side = side_by_signs(node, x, y)
    return _is_precisely_behind(node, x, y) if side == ON else side == BACK


@inlined
def precise_divline_side(world: World, ray: Ray, x: int, y: int) -> bool:
    """Eternity's P_PointOnDivlineSidePrecise, and dsda-doom's P_ZDoomPointOnDivlineSide."""
    return precise_node_side(ray, x, y)
