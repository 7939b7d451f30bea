"""Points and directions."""

import math
from typing import NamedTuple

from ...jit.compiler import inlined


class Vector(NamedTuple):
    x: float
    y: float
    z: float


@inlined
def minus(first: Vector, second: Vector) -> Vector:
    return Vector(first.x - second.x, first.y - second.y, first.z - second.z)


@inlined
def scaled(vector: Vector, factor: float) -> Vector:
    return Vector(vector.x * factor, vector.y * factor, vector.z * factor)


@inlined
def along(start: Vector, direction: Vector, amount: float) -> Vector:
    return Vector(start.x + direction.x * amount, start.y + direction.y * amount, start.z + direction.z * amount)


@inlined
def flat(vector: Vector) -> Vector:
    return Vector(vector.x, vector.y, 0.0)


@inlined
def dot(first: Vector, second: Vector) -> float:
    return first.x * second.x + first.y * second.y + first.z * second.z


@inlined
def cross(first: Vector, second: Vector) -> Vector:
    return Vector(
        first.y * second.z - first.z * second.y,
        first.z * second.x - first.x * second.z,
        first.x * second.y - first.y * second.x,
    )


@inlined
def size(vector: Vector) -> float:
    return math.sqrt(dot(vector, vector))


@inlined
def unit(vector: Vector) -> Vector:
    """The zero vector stays zero."""
    length = size(vector)
    return scaled(vector, 1 / length) if length > 0 else vector


@inlined
def clipped(motion: Vector, normal: Vector) -> Vector:
    """Removes the part of a motion that goes into a surface."""
    return along(motion, normal, -min(dot(motion, normal), 0.0))


@inlined
def shorter(first: Vector, second: Vector) -> Vector:
    return second if dot(second, second) < dot(first, first) else first


@inlined
def nearest_between(start: Vector, end: Vector) -> Vector:
    """Gives the point of a segment that is nearest to the origin."""
    direction = minus(end, start)
    reach, extent = -dot(start, direction), dot(direction, direction)
    if reach <= 0:
        return start
    return end if reach >= extent else along(start, direction, reach / extent)


@inlined
def comes_first(amount: float, direction: Vector, other_amount: float, other_direction: Vector) -> bool:
    """Breaks ties by direction, so that the order of faces and players does not matter."""
    if amount != other_amount:
        return amount < other_amount
    return direction.x < other_direction.x or (direction.x == other_direction.x and direction.y < other_direction.y)
