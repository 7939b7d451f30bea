"""The gap between a face and the body, for each shape that the body can have."""

import math
from typing import NamedTuple

from ...jit.compiler import inlined, kernel
from ..state import SKIN, Face, Rules, Shape
from .faces import corners, covers, height_at
from .vectors import Vector, along, cross, dot, flat, minus, nearest_between, scaled, shorter, size, unit

BOXES = 8
BOX_COSINES = tuple(round(math.cos(box * math.pi / 2 / BOXES), 15) for box in range(BOXES + 1))
Outline = tuple[Vector, Vector, Vector, Vector, Vector]


class Body(NamedTuple):
    x: float
    y: float
    low: float
    high: float


class Gap(NamedTuple):
    """For each piece of the body, the gap is a convex function of where the body is."""

    width: float  # This is negative if they overlap.
    growth: Vector  # The width grows by this much for each metre that the body moves horizontally.


@inlined
def pieces(rules: Rules) -> int:
    """Gives the number of convex pieces in the body."""
    return BOXES if rules.shape == Shape.BOXES.value else 1


@inlined
def _at_height(lower: Vector, upper: Vector, z: float) -> Vector:
    return along(lower, minus(upper, lower), (z - lower.z) / (upper.z - lower.z))


@inlined
def _outline(face: Face, body: Body) -> Outline:
    """Gives the part of a face between the body's heights, seen from above its centre. Corners may coincide."""
    low, middle, high = corners(face, body.x, body.y, 0.0)
    first, second, fourth, fifth = low, low, high, high
    if body.low > low.z:
        first = _at_height(low, high, body.low)
        second = _at_height(low, middle, body.low) if body.low < middle.z else _at_height(middle, high, body.low)
    if body.high < high.z:
        fifth = _at_height(low, high, body.high)
        fourth = _at_height(middle, high, body.high) if body.high > middle.z else _at_height(low, middle, body.high)
    third = second if middle.z <= body.low else fourth if middle.z >= body.high else middle
    return flat(first), flat(second), flat(third), flat(fourth), flat(fifth)


@inlined
def _gap_to_point(point: Vector, radius: float) -> Gap:
    return Gap(size(point) - radius, flat(scaled(unit(point), -1.0)))


@kernel
def _nearest_to_axis(face: Face, body: Body) -> Vector:
    first, second, third, fourth, fifth = _outline(face, body)
    nearest = shorter(nearest_between(first, second), nearest_between(second, third))
    nearest = shorter(nearest, shorter(nearest_between(third, fourth), nearest_between(fourth, fifth)))
    return shorter(nearest, nearest_between(fifth, first))


@kernel
def _nearest_to_point(face: Face, x: float, y: float, z: float) -> Vector:
    first, second, third = corners(face, x, y, z)
    normal = Vector(face.normal_x, face.normal_y, face.normal_z)
    turns = dot(cross(first, second), normal), dot(cross(second, third), normal), dot(cross(third, first), normal)
    if min(turns) > 0 or max(turns) < 0:
        return scaled(normal, dot(first, normal))
    nearest = shorter(nearest_between(first, second), nearest_between(second, third))
    return shorter(nearest, nearest_between(third, first))


@inlined
def _nearest_to_capsule(face: Face, body: Body, radius: float) -> Vector:
    low, high = body.low + radius, body.high - radius
    nearest = shorter(_nearest_to_point(face, body.x, body.y, low), _nearest_to_point(face, body.x, body.y, high))
    if low < high and face.high > low and face.low < high:
        return shorter(nearest, _nearest_to_axis(face, Body(body.x, body.y, low, high)))
    return nearest


@inlined
def _wider_along(gap: Gap, direction: Vector, start: Vector, end: Vector) -> Gap:
    """Measures from the origin to a segment, along a direction or against it, and gives the wider of the gaps."""
    first, second = dot(start, direction), dot(end, direction)
    width = max(min(first, second), -max(first, second))
    return Gap(width, scaled(direction, -1.0 if first > 0 else 1.0)) if width > gap.width else gap


@kernel
def _gap_to_box(face: Face, body: Body, radius: float, box: int) -> Gap:
    """Gives how far one of the eight squares could grow before it touched a face. Its corners are on the circle."""
    ahead = Vector(BOX_COSINES[box], BOX_COSINES[BOXES - box], 0.0)
    aside = Vector(-ahead.y, ahead.x, 0.0)
    outline, least = _outline(face, body), Gap(math.inf, ahead)
    start = outline[-1]
    for end in outline:
        gap = _wider_along(_wider_along(Gap(0.0, ahead), ahead, start, end), aside, start, end)
        normal = Vector(start.y - end.y, end.x - start.x, 0.0)
        if dot(normal, normal) > 0:
            gap = _wider_along(gap, scaled(normal, 1 / (abs(dot(normal, ahead)) + abs(dot(normal, aside)))), start, end)
        if gap.width < least.width:
            least = gap
        start = end
    # The gap is scaled to the square's diagonal, so that the skin is as thick as the cylinder's.
    return Gap(least.width * math.sqrt(2) - radius, scaled(least.growth, math.sqrt(2)))


@kernel
def gap_to(face: Face, rules: Rules, body: Body, piece: int) -> Gap:
    """The face must reach between the body's heights."""
    radius = rules.radius - SKIN
    if covers(face, body.x, body.y) and body.low < height_at(face, body.x, body.y) < body.high:
        return Gap(-radius, Vector(0.0, 0.0, 0.0))
    if rules.shape == Shape.BOXES.value:
        return _gap_to_box(face, body, radius, piece)
    is_capsule = rules.shape == Shape.CAPSULE.value
    return _gap_to_point(
        _nearest_to_capsule(face, body, radius) if is_capsule else _nearest_to_axis(face, body), radius
    )
