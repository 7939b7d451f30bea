"""Fixed-point arithmetic and trigonometry, which round as the engine's do. FixedMul is the primitive `fixed_mul`."""

from ...jit.compiler import inlined, kernel, part
from ...jit.lanes import Lanes
from ...jit.primitives import fixed_mul, half, i32, quotient
from ..fixed import ANGLE_90, ANGLE_180, ANGLE_MASK, INT_MAX, INT_MIN
from ..level.records import Ray
from ..state.mobj import Mobj
from ..state.world import World

ANGLETOFINESHIFT = 19
FINE_QUARTER, FINEMASK = 2048, 8191
SLOPERANGE = 2048


@part
def as_length(size: int) -> int:
    """Gives a number in the type that the port's lengths have."""
    return size


@part
def wrapped(world: World, coordinate: int) -> int:
    """Gives a position, or a difference of two, as wide as the level holds it."""
    return coordinate if world.level.is_endless else i32(coordinate)


@inlined
def fixed_mul_lanes(a: Lanes, b: Lanes) -> Lanes:
    """FixedMul without leaving 32 bits. It needs a below 2^23 and b up to 2^16, or a below 2^21 and b up to 2^18."""
    return ((a >> 8) * b + ((a & 0xFF) * b >> 8)) >> 8


@part
def division_overflows(dividend: int, divisor: int) -> bool:
    return abs(dividend) >> 14 >= abs(divisor)


@inlined
def fixed_div(a: int, b: int) -> int:
    """Doom's FixedDiv."""
    if division_overflows(a, b):
        return INT_MIN if (a < 0) != (b < 0) else INT_MAX
    return i32(quotient(a << 16, b))


@inlined
def approx_distance(dx: int, dy: int) -> int:
    """Doom's P_AproxDistance. It is up to 12 % too long."""
    return abs(dx) + abs(dy) - half(min(abs(dx), abs(dy)))


@inlined
def sine(world: World, angle: int) -> int:
    return world.constants.finesine[(angle & ANGLE_MASK) >> ANGLETOFINESHIFT]


@inlined
def cosine(world: World, angle: int) -> int:
    return world.constants.finesine[((angle & ANGLE_MASK) >> ANGLETOFINESHIFT) + FINE_QUARTER]


@inlined
def polar(world: World, size: int, angle: int) -> tuple[int, int]:
    return fixed_mul(as_length(size), cosine(world, angle)), fixed_mul(as_length(size), sine(world, angle))


@inlined
def thrust(world: World, mobj: Mobj, size: int, angle: int) -> None:
    """Doom's P_Thrust, for any mobj."""
    east, north = polar(world, size, angle)
    mobj.momx, mobj.momy = mobj.momx + east, mobj.momy + north


@inlined
def has_xy_momentum(mobj: Mobj) -> bool:
    return mobj.momx != 0 or mobj.momy != 0


@inlined
def has_momentum(mobj: Mobj) -> bool:
    return mobj.momx != 0 or mobj.momy != 0 or mobj.momz != 0


@inlined
def axis_speed(mobj: Mobj) -> int:
    """Gives the mobj's speed along its faster axis."""
    return max(abs(mobj.momx), abs(mobj.momy))


@kernel
def angle_in_octant(dx: int, dy: int, tilt: int) -> int:
    """Gives the angle of a vector that is `tilt` away from the nearer axis."""
    if abs(dx) > abs(dy):
        if dx >= 0:
            return (tilt if dy >= 0 else -tilt) & ANGLE_MASK
        return ANGLE_180 - 1 - tilt if dy >= 0 else ANGLE_180 + tilt
    if dy >= 0:
        return ANGLE_90 - 1 - tilt if dx >= 0 else ANGLE_90 + tilt
    return 3 * ANGLE_90 + tilt if dx >= 0 else 3 * ANGLE_90 - 1 - tilt


@kernel
def point_to_angle_by_table(world: World, dx: int, dy: int) -> int:
    longer, shorter = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    if longer > -INT_MIN:  # This happens only on the endless floor, where no engine says what is right.
        slope = quotient(shorter >> 8, longer >> 19)
    else:
        slope = SLOPERANGE if longer < 512 else quotient((shorter << 3) & ANGLE_MASK, longer >> 8)
    return 0 if longer == 0 else angle_in_octant(dx, dy, world.constants.tantoangle[min(slope, SLOPERANGE)])


@part
def point_to_angle(world: World, dx: int, dy: int) -> int:
    """Doom's R_PointToAngle2. As in the engine, it goes wrong when the shorter side reaches 8192 units."""
    return point_to_angle_by_table(world, dx, dy)


@inlined
def slant(world: World, longer: int, shorter: int) -> int:
    """Gives a vector's longer side as a fraction of its length, as R_PointToDist finds it."""
    return sine(world, world.constants.tantoangle[fixed_div(shorter, longer) >> 5] + ANGLE_90)


@kernel
def angle_to(world: World, start: Mobj, end: Mobj) -> int:
    return point_to_angle(world, wrapped(world, end.x - start.x), wrapped(world, end.y - start.y))


@kernel
def distance_to(world: World, start: Mobj, end: Mobj) -> int:
    return wrapped(world, approx_distance(wrapped(world, end.x - start.x), wrapped(world, end.y - start.y)))


@inlined
def set_ray(ray: Ray, x: int, y: int, end_x: int, end_y: int) -> None:
    ray.x, ray.y = i32(x), i32(y)
    ray.dx, ray.dy = i32(end_x) - ray.x, i32(end_y) - ray.y
