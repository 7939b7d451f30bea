"""Going up and down: under ceilings, down slopes too steep to walk, and on to the ground."""

import math

from ...jit.compiler import inlined, kernel
from ..state import ROUNDING, SKIN, Player, Rules
from .contacts import body_of, has_room, lean_of_overlap, way_out
from .falls import land
from .ground import NOTHING, find_ground, level_ground
from .vectors import Vector, along, dot, scaled, size, unit

LEAST_LEAN = 1e-3  # A face that is nearer to vertical than this is a wall, and not a slope.
HALVINGS = 20


@inlined
def velocity(player: Player) -> Vector:
    return Vector(player.momx, player.momy, player.momz)


@inlined
def set_velocity(player: Player, wanted: Vector) -> None:
    player.momx, player.momy, player.momz = wanted.x, wanted.y, wanted.z


@inlined
def pulled_down(rules: Rules, momz: float, share: float) -> float:
    """Gives the vertical speed after a share of a tic's gravity."""
    return max(momz - share * rules.gravity * rules.frame_time, -rules.terminal_speed)


@kernel
def _slide_on(player: Player, normal: Vector) -> None:
    """The player's own speed is lost as a slide begins, so that no run-up carries it up the slope."""
    if not player.is_sliding:
        player.momx = player.momy = 0.0
    impact = max(-dot(velocity(player), normal), 0.0)
    sliding = along(velocity(player), normal, impact)
    set_velocity(player, scaled(unit(sliding), max(size(sliding) - player.rules.slide_friction * impact, 0.0)))
    player.is_sliding = True


@kernel
def _glance_to(player: Player, z: float) -> bool:
    """Pushes the body aside from a slope that is in its way to a height. Gives False if that cannot be done."""
    body, is_falling = body_of(player, min(player.z, z), max(player.z, z)), z < player.z
    lean = lean_of_overlap(player, body, is_falling)
    push = way_out(player, body, abs(z - player.z) * player.rules.most_lean + 2 * SKIN)
    if lean <= 0 or push.x == math.inf:
        return False
    player.x, player.y = player.x + push.x, player.y + push.y
    if is_falling and lean > LEAST_LEAN and not player.is_on_ground:
        away = unit(push)
        _slide_on(player, unit(Vector(away.x, away.y, lean)))
    return True


@inlined
def shift_to(player: Player, z: float) -> bool:
    """Takes the feet to a height, if the body has room on the way or a slope pushes it aside."""
    if z == player.z or has_room(player, body_of(player, min(player.z, z), max(player.z, z))) or _glance_to(player, z):
        player.z = z
        return True
    return False


@kernel
def _approach(player: Player, blocked_z: float) -> None:
    """Takes the feet as near to a blocked height as the body has room for."""
    for _ in range(HALVINGS):
        z = (player.z + blocked_z) / 2
        if has_room(player, body_of(player, min(player.z, z), max(player.z, z))):
            player.z = z
        else:
            blocked_z = z


@inlined
def rise(player: Player, seconds: float) -> None:
    z = player.z + player.momz * seconds
    if not shift_to(player, z):
        _approach(player, z)
        player.momz = 0.0
    player.peak_z = max(player.peak_z, player.z)


@inlined
def fall(player: Player, seconds: float) -> None:
    """A body that catches on an edge, or wedges between slopes, stands there."""
    z = player.z + player.momz * seconds
    ground = find_ground(player, z, player.z + ROUNDING)
    if not shift_to(player, max(z, ground.z)):
        _approach(player, max(z, ground.z))
        land(player, level_ground(player.z))
    elif ground.z != NOTHING:
        land(player, ground)
