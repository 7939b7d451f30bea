"""What the body meets as it moves across, and what it overlaps where it is."""

import math
from typing import NamedTuple

from ...jit.compiler import inlined, kernel
from ..state import ROUNDING, SKIN, Face, Player, Rules
from .faces import depth_in, entries_near, is_within_reach
from .others import deepest_player_overlap, first_player_met
from .shapes import Body, Gap, gap_to, pieces
from .vectors import Vector, along, clipped, comes_first, dot, scaled, size, unit

CLOSEST = SKIN / 2  # A move stops at this gap.
MOST_APPROACHES = 32
MOST_PUSHES = 8
MISS = 2.0


class Hit(NamedTuple):
    share: float  # This is the share of the move that is free, or MISS.
    normal: Vector
    is_player: bool


@inlined
def height_of(player: Player) -> float:
    return player.rules.crouch_height if player.is_crouched else player.rules.height


@inlined
def body_of(player: Player, lowest_z: float, highest_z: float) -> Body:
    """Gives all the room that the body takes while the feet go between two heights."""
    return Body(player.x, player.y, lowest_z + player.rules.step_height, highest_z + height_of(player))


@inlined
def moved(body: Body, move: Vector) -> Body:
    return Body(body.x + move.x, body.y + move.y, body.low, body.high)


@inlined
def _may_touch(face: Face, radius: float, body: Body, move: Vector) -> bool:
    """Gives False if the face's bounds, edges or plane show that the moving body cannot touch it."""
    reach = radius + max(abs(move.x), abs(move.y)) / 2
    x, y = body.x + move.x / 2, body.y + move.y / 2
    if face.low >= body.high or not is_within_reach(face, x, y, reach) or depth_in(face, x, y) < -reach:
        return False
    normal, half_height = Vector(face.normal_x, face.normal_y, face.normal_z), (body.high - body.low) / 2
    before = dot(normal, Vector(body.x - face.low_x, body.y - face.low_y, body.low + half_height - face.low))
    after, thickness = before + dot(normal, move), radius * face.normal_xy + half_height * face.normal_z
    return min(before, after) < thickness and max(before, after) > -thickness


@inlined
def is_plainly_open(player: Player, z: float, body: Body, move: Vector) -> bool:
    """Gives True only if a move meets nothing. It is quick, and may give False for a move that is free."""
    for grid in player.level.grids:
        for entry in entries_near(grid, body.x + move.x / 2, body.y + move.y / 2, z):
            if entry.high <= body.low:
                break
            if _may_touch(grid.faces[entry.face], player.rules.radius, body, move):
                return False
    return True


@kernel
def _hit_on(face: Face, rules: Rules, body: Body, piece: int, move: Vector) -> Hit:
    """Finds where a move first meets a face by Newton's method, which never overshoots on a convex function."""
    share, gap = 0.0, gap_to(face, rules, body, piece)
    for _ in range(MOST_APPROACHES):
        closing = -dot(gap.growth, move)
        if closing <= 0 or gap.width - closing * (1 - share) >= CLOSEST - ROUNDING:
            return Hit(MISS, move, False)
        if gap.width <= CLOSEST + ROUNDING:
            break
        share += (gap.width - CLOSEST) / closing
        gap = gap_to(face, rules, moved(body, scaled(move, share)), piece)
    return Hit(share, unit(gap.growth), False)


@kernel
def first_hit(player: Player, body: Body, move: Vector) -> Hit:
    """Finds the first face or player that a horizontal move meets. The move must be no longer than a stride."""
    rules, first = player.rules, Hit(MISS, move, False)
    for grid in player.level.grids:
        for entry in entries_near(grid, body.x + move.x / 2, body.y + move.y / 2, player.z):
            if entry.high <= body.low:
                break
            face = grid.faces[entry.face]
            if _may_touch(face, rules.radius, body, move):
                for piece in range(pieces(rules)):
                    hit = _hit_on(face, rules, body, piece, move)
                    if comes_first(hit.share, hit.normal, first.share, first.normal):
                        first = hit
    if player.meets_players:
        share, normal = first_player_met(player, body, move, CLOSEST)
        if share < first.share:
            return Hit(share, normal, True)
    return first


@kernel
def deepest_overlap(player: Player, body: Body) -> Gap:
    """Gives the most negative gap between the body and a face or a player, or a width of 0 if it overlaps none."""
    rules, still = player.rules, Vector(0.0, 0.0, 0.0)
    deepest = deepest_player_overlap(player, body) if player.meets_players else Gap(0.0, still)
    for grid in player.level.grids:
        for entry in entries_near(grid, body.x, body.y, player.z):
            if entry.high <= body.low:
                break
            face = grid.faces[entry.face]
            if _may_touch(face, rules.radius, body, still):
                for piece in range(pieces(rules)):
                    gap = gap_to(face, rules, body, piece)
                    if gap.width < 0 and comes_first(gap.width, gap.growth, deepest.width, deepest.growth):
                        deepest = gap
    return deepest


@inlined
def has_room(player: Player, body: Body) -> bool:
    return deepest_overlap(player, body).width == 0


@kernel
def way_out(player: Player, body: Body, furthest: float) -> Vector:
    """Gives a horizontal push that frees the body. It is infinite if none is found within `furthest`."""
    push = last_normal = Vector(0.0, 0.0, 0.0)
    for _ in range(MOST_PUSHES):
        gap = deepest_overlap(player, moved(body, push))
        if gap.width == 0:
            return push
        # Between two faces, the push goes along the last one and not back into it.
        direction = clipped(gap.growth, last_normal)
        gain = dot(direction, gap.growth)
        if gain < ROUNDING:
            break
        push, last_normal = along(push, direction, (SKIN - gap.width) / gain), unit(gap.growth)
        if size(push) > furthest:
            break
    return Vector(math.inf, 0.0, 0.0)


@kernel
def lean_of_overlap(player: Player, body: Body, is_falling: bool) -> float:
    """Gives how much further aside the body would be pushed, for each metre more that it fell or rose."""
    longer = Body(body.x, body.y, body.low - SKIN * is_falling, body.high + SKIN * (not is_falling))
    gap = deepest_overlap(player, body)
    return (gap.width - deepest_overlap(player, longer).width) / SKIN / max(size(gap.growth), ROUNDING)
