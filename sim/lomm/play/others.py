"""The other players, where `players_collide` is on. To one another they are cylinders, from the feet to the head.

Each is listed under the square of the ground that it stands in, so a move looks only at those that are near it.
"""

import math

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ..state import SKIN, Player, Presence
from .shapes import Body, Gap
from .vectors import Vector, along, comes_first, dot, size, unit

SQUARE_RADII = 5  # A square is this many radii wide, so whatever a stride can meet is in one of four.
COLUMN_FACTOR, ROW_FACTOR = 0x9E3779, 0x85EBCB  # These spread the squares over the buckets.


@inlined
def _square(player: Player, length: float) -> int:
    return math.floor(length / (SQUARE_RADII * player.rules.radius))


@inlined
def _bucket(player: Player, column: int, row: int) -> int:
    word = (column & 0xFFFFFF) * COLUMN_FACTOR + (row & 0xFFFFFF) * ROW_FACTOR
    return (word ^ word >> 19) & len(player.buckets) - 1


@inlined
def _bucket_near(player: Player, x: float, y: float, corner: int) -> int:
    """Gives the bucket of one of the four squares that are nearest to a point."""
    half = SQUARE_RADII * player.rules.radius / 2
    return _bucket(player, _square(player, x - half) + (corner & 1), _square(player, y - half) + (corner >> 1))


@inlined
def _unlink(player: Player, own: Presence) -> None:
    if own.previous == NONE:
        player.buckets[own.bucket] = own.next
    else:
        player.presences[own.previous].next = own.next
    if own.next != NONE:
        player.presences[own.next].previous = own.previous


@kernel
def show_to_others(player: Player, height: float) -> None:
    """Tells the others where the player now is."""
    own = player.presences[player.label]
    bucket = _bucket(player, _square(player, player.x), _square(player, player.y))
    own.x, own.y, own.low, own.high = player.x, player.y, player.z, player.z + height
    if bucket != own.bucket:
        if own.bucket != NONE:
            _unlink(player, own)
        own.bucket, own.previous, own.next = bucket, NONE, player.buckets[bucket]
        if own.next != NONE:
            player.presences[own.next].previous = player.label
        player.buckets[bucket] = player.label


@inlined
def _gap_to(player: Player, other: Presence, x: float, y: float) -> Gap:
    away = Vector(x - other.x, y - other.y, 0.0)
    return Gap(size(away) - 2 * (player.rules.radius - SKIN), unit(away))


@inlined
def _may_block(player: Player, other: Presence, body: Body) -> bool:
    """A player does not block itself, nor one that it overlapped already when the tic began."""
    if body.low - player.rules.step_height >= other.high or body.high <= other.low:
        return False
    own = player.presences[player.label]
    if own.bucket == NONE or min(own.high - other.low, other.high - own.low) <= SKIN:
        return True
    return _gap_to(player, other, own.x, own.y).width >= 0


@kernel
def first_player_met(player: Player, body: Body, move: Vector, closest: float) -> tuple[float, Vector]:
    """Gives the share of a move after which the gap to another player is `closest`, or infinity, and the normal."""
    first, normal, reach = math.inf, move, 2 * (player.rules.radius - SKIN) + closest
    for corner in range(4):
        index = player.buckets[_bucket_near(player, body.x + move.x / 2, body.y + move.y / 2, corner)]
        while index != NONE:
            other = player.presences[index]
            away, index = Vector(body.x - other.x, body.y - other.y, 0.0), other.next
            closing, room = -dot(away, move), dot(away, away) - reach * reach
            chord = closing * closing - dot(move, move) * room
            if closing > 0 and chord > 0 and _may_block(player, other, body):
                share = max(room / (closing + math.sqrt(chord)), 0.0)
                outwards = unit(along(away, move, share))
                if share < 1 and comes_first(share, outwards, first, normal):
                    first, normal = share, outwards
    return first, normal


@kernel
def deepest_player_overlap(player: Player, body: Body) -> Gap:
    """Gives the most negative gap between the body and another player, or a width of 0 if it overlaps none."""
    deepest = Gap(0.0, Vector(0.0, 0.0, 0.0))
    for corner in range(4):
        index = player.buckets[_bucket_near(player, body.x, body.y, corner)]
        while index != NONE:
            other = player.presences[index]
            gap, index = _gap_to(player, other, body.x, body.y), other.next
            if gap.width < 0 and _may_block(player, other, body):
                if comes_first(gap.width, gap.growth, deepest.width, deepest.growth):
                    deepest = gap
    return deepest
