"""The ground test: the highest walkable face under a box that is aligned to the world, or under a disc."""

import math
from typing import NamedTuple

from ...jit.compiler import inlined, kernel
from ..state import SKIN, Face, Player
from .faces import corners, depth_in, entries_near, height_at, is_within_reach
from .vectors import Vector, dot, flat, minus

NOTHING = -math.inf


class Ground(NamedTuple):
    z: float  # This is NOTHING if there is no ground.
    origin_z: float  # This and the slopes give the ground's plane, as in `Face`.
    slope_x: float
    slope_y: float


class Footprint(NamedTuple):
    x: float
    y: float
    reach: float
    is_round: bool


@inlined
def level_ground(z: float) -> Ground:
    return Ground(z, z, 0.0, 0.0)


@inlined
def footprint_at(player: Player, x: float, y: float) -> Footprint:
    return Footprint(x, y, player.rules.ground_half_width - 2 * SKIN, player.rules.is_ground_round)


@inlined
def _shares_between_sides(start: float, extent: float, reach: float) -> tuple[float, float]:
    if extent == 0:
        return (0.0, 1.0) if abs(start) <= reach else (1.0, 0.0)
    first, second = (-reach - start) / extent, (reach - start) / extent
    return min(first, second), max(first, second)


@inlined
def _shares_inside(foot: Footprint, start: Vector, edge: Vector) -> tuple[float, float]:
    """Gives the shares of an edge at which its line enters the footprint and leaves it."""
    if not foot.is_round:
        enters_x, leaves_x = _shares_between_sides(start.x, edge.x, foot.reach)
        enters_y, leaves_y = _shares_between_sides(start.y, edge.y, foot.reach)
        return max(enters_x, enters_y), min(leaves_x, leaves_y)
    extent, aside = dot(edge, edge), start.x * edge.y - start.y * edge.x
    chord = foot.reach * foot.reach * extent - aside * aside
    if chord <= 0:
        return 1.0, 0.0
    return (-dot(start, edge) - math.sqrt(chord)) / extent, (-dot(start, edge) + math.sqrt(chord)) / extent


@inlined
def _top_of_edge(foot: Footprint, lower: Vector, upper: Vector, up: float) -> float:
    enters, leaves = _shares_inside(foot, flat(lower), flat(minus(upper, lower)))
    enters, leaves = max(enters, 0.0), min(leaves, 1.0)
    if enters > leaves:
        return NOTHING
    return up * (upper.z - (upper.z - lower.z) * (1 - (leaves if up > 0 else enters)))


@inlined
def uphill_offset(foot: Footprint, slope_x: float, slope_y: float) -> tuple[float, float]:
    """Gives the offset from the footprint's centre to where it would touch a plane."""
    if slope_x == 0 and slope_y == 0:
        return 0.0, 0.0
    if foot.is_round:
        share = foot.reach / math.sqrt(slope_x * slope_x + slope_y * slope_y)
        return slope_x * share, slope_y * share
    return math.copysign(foot.reach, slope_x), math.copysign(foot.reach, slope_y)


@kernel
def _top_of_edges(face: Face, foot: Footprint, up: float) -> float:
    low, middle, high = corners(face, foot.x, foot.y, 0.0)
    two = max(_top_of_edge(foot, low, middle, up), _top_of_edge(foot, middle, high, up))
    return max(two, _top_of_edge(foot, low, high, up))


@inlined
def _top(face: Face, foot: Footprint, up: float, least: float) -> float:
    """Gives the greatest height of a face over the footprint, or NOTHING if it is below `least`.

    If `up` is -1, all heights are negated, so it finds the lowest point.
    """
    east, north = uphill_offset(foot, up * face.slope_x, up * face.slope_y)
    x, y = foot.x + east, foot.y + north
    most = min(up * height_at(face, x, y), face.high if up > 0 else -face.low)
    if most < least:
        return NOTHING
    if depth_in(face, x, y) >= 0:
        return most
    return NOTHING if depth_in(face, foot.x, foot.y) < -foot.reach else min(most, _top_of_edges(face, foot, up))


@kernel
def _reaches_down_to(face: Face, foot: Footprint, z: float) -> bool:
    return _top(face, foot, -1.0, -z) >= -z


@inlined
def _is_better(ground: Ground, best: Ground) -> bool:
    if ground.z != best.z:
        return ground.z > best.z
    steepness, best_steepness = abs(ground.slope_x) + abs(ground.slope_y), abs(best.slope_x) + abs(best.slope_y)
    if steepness != best_steepness:
        return steepness > best_steepness
    return ground.slope_x > best.slope_x or (ground.slope_x == best.slope_x and ground.slope_y > best.slope_y)


@inlined
def _better_ground(best: Ground, face: Face, foot: Footprint, low: float, high: float) -> Ground:
    """Only the part of the face up to `high` counts. A player who rests on its very top stands level."""
    if face.low == face.high and not foot.is_round:
        return level_ground(face.high) if depth_in(face, foot.x, foot.y) >= -foot.reach else best
    z = _top(face, foot, 1.0, max(low, best.z))
    if z < low or (z > high and not _reaches_down_to(face, foot, high)):
        return best
    z = min(z, high)
    ground = Ground(z, face.origin_z, face.slope_x, face.slope_y) if z < face.high else level_ground(z)
    return ground if _is_better(ground, best) else best


@inlined
def best_ground(player: Player, z: float, foot: Footprint, low: float, high: float) -> Ground:
    best = level_ground(player.level.floor if player.level.floor >= low else NOTHING)
    for grid in player.level.grids:
        for entry in entries_near(grid, foot.x, foot.y, z):
            if entry.high <= best.z or entry.high < low:
                break
            face = grid.faces[entry.face]
            is_walkable = face.bearing >= player.rules.least_bearing
            if is_walkable and face.low <= high and is_within_reach(face, foot.x, foot.y, foot.reach):
                best = _better_ground(best, face, foot, low, high)
    return best


@kernel
def _ground_under(player: Player, foot: Footprint, low: float, high: float) -> Ground:
    return best_ground(player, player.z, foot, low, high)


@inlined
def find_ground(player: Player, low: float, high: float) -> Ground:
    """Finds the ground between two heights. Above the ground test's own height, the body's circle finds a step."""
    top = player.z + player.rules.ground_height
    if high > top:
        step = _ground_under(player, Footprint(player.x, player.y, player.rules.radius - 2 * SKIN, True), top, high)
        if step.z != NOTHING:
            return step
    return _ground_under(player, footprint_at(player, player.x, player.y), low, min(high, top))
