"""Fixed-point arithmetic and trigonometry, rounding as the engine does."""

from ...jit.compiler import inlined, kernel, part
from ...jit.lanes import Lanes
from ...jit.primitives import half, i32, mul, quotient
from ..fixed import ANGLE_90, ANGLE_180, ANGLE_MASK
from ..level.records import Ray
from ..state import Mobj, World

INT_MAX, INT_MIN = 0x7FFFFFFF, -0x80000000
FINE_SHIFT = 19  # from an angle to its place in `finesine`
FINE_QUARTER, FINE_MASK = 2048, 8191
STEEPEST_SLOPE = 2048


@part
def as_length(size: int) -> int:
    """In the number type that the port's lengths have."""
    return size


@inlined
def mul_lanes(a: Lanes, b: Lanes) -> Lanes:
    """The fixed-point product without leaving 32 bits, for a below 2^23 and b up to 2^16, or 2^21 and 2^18."""
    return ((a >> 8) * b + ((a & 0xFF) * b >> 8)) >> 8


@part
def saturates(dividend: int, divisor: int) -> bool:
    return abs(dividend) >> 14 >= abs(divisor)


@inlined
def div(a: int, b: int) -> int:
    if saturates(a, b):
        return INT_MIN if (a < 0) != (b < 0) else INT_MAX
    return i32(quotient(a << 16, b))


@inlined
def approx(dx: int, dy: int) -> int:
    """The engine's estimate of a length, up to 12 % too long."""
    return abs(dx) + abs(dy) - half(min(abs(dx), abs(dy)))


@inlined
def sine(world: World, angle: int) -> int:
    return world.scratch.finesine[(angle & ANGLE_MASK) >> FINE_SHIFT]


@inlined
def cosine(world: World, angle: int) -> int:
    return world.scratch.finesine[((angle & ANGLE_MASK) >> FINE_SHIFT) + FINE_QUARTER]


@inlined
def polar(world: World, size: int, angle: int) -> tuple[int, int]:
    return mul(as_length(size), cosine(world, angle)), mul(as_length(size), sine(world, angle))


@inlined
def thrust(world: World, mobj: Mobj, size: int, angle: int) -> None:
    east, north = polar(world, size, angle)
    mobj.momx, mobj.momy = mobj.momx + east, mobj.momy + north


@inlined
def has_horizontal_momentum(mobj: Mobj) -> bool:
    return mobj.momx != 0 or mobj.momy != 0


@inlined
def pace_of(mobj: Mobj) -> int:
    """Its speed along the faster axis."""
    return max(abs(mobj.momx), abs(mobj.momy))


@inlined
def has_momentum(mobj: Mobj) -> bool:
    return has_horizontal_momentum(mobj) or mobj.momz != 0


@kernel
def in_octant(dx: int, dy: int, tilt: int) -> int:
    """The angle of a vector that is so far from the nearer axis."""
    if abs(dx) > abs(dy):
        if dx >= 0:
            return (tilt if dy >= 0 else -tilt) & ANGLE_MASK
        return ANGLE_180 - 1 - tilt if dy >= 0 else ANGLE_180 + tilt
    if dy >= 0:
        return ANGLE_90 - 1 - tilt if dx >= 0 else ANGLE_90 + tilt
    return 3 * ANGLE_90 + tilt if dx >= 0 else 3 * ANGLE_90 - 1 - tilt


@part
def bearing(world: World, dx: int, dy: int) -> int:
    """The angle of a vector. As in the engine, it goes wrong when the shorter side reaches 8192 units."""
    longer, shorter = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    if longer > -INT_MIN:  # only on the endless floor, where no engine says what is right
        slope = quotient(shorter >> 8, longer >> 19)
    else:
        slope = STEEPEST_SLOPE if longer < 512 else quotient((shorter << 3) & ANGLE_MASK, longer >> 8)
    return 0 if longer == 0 else in_octant(dx, dy, world.scratch.tantoangle[min(slope, STEEPEST_SLOPE)])


@inlined
def slant(world: World, longer: int, shorter: int) -> int:
    """The share of a vector's length that its longer side has."""
    return sine(world, world.scratch.tantoangle[div(shorter, longer) >> 5] + ANGLE_90)


@part
def wrapped(world: World, coordinate: int) -> int:
    """A position, or a difference of two, as wide as the level holds it."""
    return coordinate if world.level.is_endless else i32(coordinate)


@kernel
def bearing_to(world: World, start: Mobj, end: Mobj) -> int:
    return bearing(world, wrapped(world, end.x - start.x), wrapped(world, end.y - start.y))


@kernel
def distance_to(world: World, start: Mobj, end: Mobj) -> int:
    return wrapped(world, approx(wrapped(world, end.x - start.x), wrapped(world, end.y - start.y)))


@inlined
def aim(ray: Ray, x: int, y: int, end_x: int, end_y: int) -> None:
    ray.x, ray.y = i32(x), i32(y)
    ray.dx, ray.dy = i32(end_x) - ray.x, i32(end_y) - ray.y
