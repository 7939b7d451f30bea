"""Division and bearings that stay right beyond the range of Doom's."""

import math

from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import nearest
from ...fixed import ANGLE_180, ANGLE_MASK
from ...state import World
from ..arithmetic import INT_MAX, bearing

FAR = INT_MAX // 4  # from here on the table of bearings would overflow

bearing_by_table = usual(bearing)


@inlined
def saturates_later(dividend: int, divisor: int) -> bool:
    return abs(dividend) >> 15 >= abs(divisor)


@kernel
def bearing_near_or_far(world: World, dx: int, dy: int) -> int:
    if max(abs(dx), abs(dy)) < FAR:
        return bearing_by_table(world, dx, dy)
    return nearest(math.atan2(float(dy), float(dx)) * (ANGLE_180 / math.pi)) & ANGLE_MASK
