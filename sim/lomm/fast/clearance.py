"""A *clearance* is a convex region in which the feet are on one plane or in the air, and no other face is near.

Anywhere in it, the ground test's square is clear of faces from the feet to the head, and on the ground for a step
more. The body's circle cannot leave two such squares on its way between them, so a stride from one clearance to
another meets nothing. Clearances on the ground are cached, since the next player who comes that way can use them too.
"""

import math

from ...jit.compiler import inlined, kernel
from ...jit.primitives import copy, span
from ...jit.structs import Table
from ..play.contacts import height_of
from ..play.faces import depth_in, entries_near, inside, is_within_reach
from ..play.ground import Footprint, Ground, uphill_offset
from ..state import CACHE_SIDE, CACHED_IN_A_SQUARE, SKIN, Clearance, Edge, Face, Grid, Group, Player

MARGIN = 4 * SKIN
FAR = 1e30
PARALLEL = 1e-12  # Fences this close to parallel stay well within the margin of one another, across any level.


@inlined
def _keep_in_box(clearance: Clearance, west: float, east: float, south: float, north: float) -> None:
    clearance.west, clearance.east = max(clearance.west, west), min(clearance.east, east)
    clearance.south, clearance.north = max(clearance.south, south), min(clearance.north, north)


@inlined
def _keep_in_cell(clearance: Clearance, grid: Grid, x: float, y: float, z: float) -> None:
    if grid.per_metre > 0:
        width, height = grid.cell_width, grid.cell_height
        west, south = math.floor(x * grid.per_metre) * width, math.floor(y * grid.per_metre) * width
        _keep_in_box(clearance, west, west + width, south, south + width)
        if grid.storeys > 1:
            low = math.floor(z * grid.per_metre_up) * height
            clearance.low, clearance.high = max(clearance.low, low), min(clearance.high, low + height)


@inlined
def _add_fence(clearance: Clearance, east: float, north: float, offset: float) -> bool:
    """Cuts the clearance with a half-plane. Gives False if it has no room for another fence."""
    least_x = east * (clearance.west if east > 0 else clearance.east)
    if least_x + north * (clearance.south if north > 0 else clearance.north) + offset >= 0:
        return True
    for index in range(clearance.fence_count):
        other = clearance.fences[index]
        if abs(other.east - east) + abs(other.north - north) < PARALLEL:
            other.offset = min(other.offset, offset)
            return True
    if clearance.fence_count == len(clearance.fences):
        return False
    fence = clearance.fences[clearance.fence_count]
    fence.east, fence.north, fence.offset = east, north, offset
    clearance.fence_count += 1
    return True


@inlined
def _keep_off(clearance: Clearance, face: Face, x: float, y: float, reach: float) -> bool:
    """Shrinks the clearance away from a face. Gives False if a square at x and y already overlaps the face."""
    to_east, to_west, to_north, to_south = face.west - x, x - face.east, face.south - y, y - face.north
    widest = max(max(to_east, to_west), max(to_north, to_south))
    if widest > reach:
        if widest == to_east:
            clearance.east = min(clearance.east, face.west - reach)
        elif widest == to_west:
            clearance.west = max(clearance.west, face.east + reach)
        elif widest == to_north:
            clearance.north = min(clearance.north, face.south - reach)
        else:
            clearance.south = max(clearance.south, face.north + reach)
        return True
    edge = face.first_edge if inside(face.first_edge, x, y) < inside(face.second_edge, x, y) else face.second_edge
    edge = edge if inside(edge, x, y) < inside(face.third_edge, x, y) else face.third_edge
    return inside(edge, x, y) < -reach and _add_fence(clearance, -edge.east, -edge.north, -edge.offset - reach)


@inlined
def _keep_inside(clearance: Clearance, edge: Edge, reach: float) -> bool:
    offset = inside(edge, clearance.uphill_x, clearance.uphill_y) + reach - MARGIN
    return _add_fence(clearance, edge.east, edge.north, offset)


@inlined
def _keep_on(clearance: Clearance, face: Face, foot: Footprint) -> bool:
    """Shrinks the clearance to where a face holds the player. Gives False if it does not hold the player now.

    A level face holds a box that merely overlaps it. Otherwise the point of touch must be on the face.
    """
    reach = foot.reach if face.low == face.high and not foot.is_round else 0.0
    x, y = foot.x + clearance.uphill_x, foot.y + clearance.uphill_y
    if not is_within_reach(face, x, y, reach) or depth_in(face, x, y) < -reach:
        return False
    if reach > 0:
        near = reach - MARGIN
        _keep_in_box(clearance, face.west - near, face.east + near, face.south - near, face.north + near)
    return (
        _keep_inside(clearance, face.first_edge, reach)
        and _keep_inside(clearance, face.second_edge, reach)
        and _keep_inside(clearance, face.third_edge, reach)
    )


@inlined
def _survey_ground(clearance: Clearance, player: Player, foot: Footprint, ground: Ground, height: float) -> bool:
    rules, z, floor = player.rules, ground.z, player.level.floor
    sway = (abs(ground.slope_x) + abs(ground.slope_y)) * min(clearance.east - clearance.west, height)
    low, high, is_held = max(z - sway, floor), z + sway, z == floor and sway == 0
    clearance.low, clearance.high = max(clearance.low, low + (sway > 0) * MARGIN), min(clearance.high, high)
    clearance.origin_z, clearance.slope_x, clearance.slope_y = ground.origin_z, ground.slope_x, ground.slope_y
    clearance.uphill_x, clearance.uphill_y = uphill_offset(foot, ground.slope_x, ground.slope_y)
    for grid in player.level.grids:
        for entry in entries_near(grid, foot.x, foot.y, z):
            if entry.high < low or (entry.high == low and is_held):
                break
            face = grid.faces[entry.face]
            is_in_plane = face.origin_z == ground.origin_z and face.slope_x == ground.slope_x
            if is_in_plane and face.slope_y == ground.slope_y and face.bearing >= rules.least_bearing:
                is_held = is_held or _keep_on(clearance, face, foot)
            elif entry.high > low and face.low <= high + height + rules.step_height:
                if not _keep_off(clearance, face, foot.x, foot.y, rules.ground_half_width):
                    return False
    return is_held


@inlined
def _survey_air(clearance: Clearance, player: Player, foot: Footprint, z: float, height: float) -> bool:
    clearance.low = max(clearance.low, player.level.floor + MARGIN)
    for grid in player.level.grids:
        for entry in entries_near(grid, foot.x, foot.y, z):
            face = grid.faces[entry.face]
            if entry.high < z:
                clearance.low = max(clearance.low, entry.high + MARGIN)
                break
            if face.low > z + height:
                clearance.high = min(clearance.high, face.low - height - MARGIN)
            elif not _keep_off(clearance, face, foot.x, foot.y, player.rules.ground_half_width):
                return False
    return True


@inlined
def height_in(clearance: Clearance, x: float, y: float) -> float:
    x, y = x + clearance.uphill_x, y + clearance.uphill_y
    return clearance.origin_z + clearance.slope_x * x + clearance.slope_y * y


@inlined
def is_over(clearance: Clearance, x: float, y: float) -> bool:
    if not (clearance.west <= x <= clearance.east and clearance.south <= y <= clearance.north):
        return False
    for index in range(clearance.fence_count):
        fence = clearance.fences[index]
        if fence.east * x + fence.north * y + fence.offset < 0:
            return False
    return True


@kernel
def survey(clearance: Clearance, player: Player, foot: Footprint, z: float, ground: Ground) -> bool:
    """Finds the clearance round a place, if it has one. The ground test must be at least as wide as the body."""
    clearance.west = clearance.south = clearance.low = -FAR
    clearance.east = clearance.north = clearance.high = FAR
    clearance.fence_count = clearance.owner = 0
    for grid in player.level.grids:
        _keep_in_cell(clearance, grid, foot.x, foot.y, z)
    if player.is_on_ground:
        return _survey_ground(clearance, player, foot, ground, height_of(player)) and is_over(clearance, foot.x, foot.y)
    return _survey_air(clearance, player, foot, z, height_of(player))


@inlined
def _cached_near(group: Group, x: float, y: float) -> Table[Clearance]:
    if len(group.cache) == 0:
        return group.cache
    square = (math.floor(y) & CACHE_SIDE - 1) * CACHE_SIDE + (math.floor(x) & CACHE_SIDE - 1)
    return span(group.cache, square * CACHED_IN_A_SQUARE, (square + 1) * CACHED_IN_A_SQUARE)


@inlined
def _owner(player: Player) -> int:
    return 1 + player.is_crouched


@inlined
def cache_latest(group: Group, player: Player, x: float, y: float) -> None:
    """Puts the clearance just surveyed first in its square of the cache, and forgets the oldest there."""
    cached = _cached_near(group, x, y)
    if len(cached) == 0:
        return
    group.surveyed.owner = _owner(player)
    for place in range(len(cached) - 1, 0, -1):
        if cached[place - 1].owner != 0:
            copy(cached[place], cached[place - 1])
    copy(cached[0], group.surveyed)


@inlined
def find_cached(group: Group, player: Player, x: float, y: float, z: float, reach: float) -> Clearance:
    """Gives a cached clearance whose ground at x and y is within `reach` of z, or else `group.nowhere`."""
    for clearance in _cached_near(group, x, y):
        if clearance.owner == _owner(player) and is_over(clearance, x, y):
            height = height_in(clearance, x, y)
            if clearance.low <= height <= clearance.high and abs(height - z) <= reach:
                return clearance
    return group.nowhere
