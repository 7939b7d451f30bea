"""One tic of one player: `begin_tic`, then `take_stride` until no stride is left, then `end_tic`.

A *stride* is a piece of the tic's move that is too short to pass through a wall or to miss a step.
"""

import math

from ...jit.compiler import inlined
from ..state import Player
from .controls import crouch, jump, read_keys, steer, turn
from .vectors import Vector, dot, scaled, size
from .vertical import fall, pulled_down, rise, velocity
from .walking import walk


@inlined
def position(player: Player) -> Vector:
    return Vector(player.x, player.y, player.z)


@inlined
def position_before_tic(player: Player) -> Vector:
    return Vector(player.old_x, player.old_y, player.old_z)


@inlined
def _count_strides(player: Player) -> int:
    """A player who is too far from the level's faces to reach one, and meets no players, takes a single stride."""
    rules, level, move = player.rules, player.level, scaled(velocity(player), player.rules.frame_time)
    if dot(move, move) <= rules.stride * rules.stride:
        return 1
    length = size(move)
    across = max(max(level.west - player.x, player.x - level.east), max(level.south - player.y, player.y - level.north))
    distance = max(across, max(level.low - player.z, player.z - level.high))
    is_clear = distance > length + 2 * rules.radius + rules.ground_half_width + rules.height
    return 1 if is_clear and not player.meets_players else math.ceil(length / rules.stride)


@inlined
def begin_tic(player: Player) -> None:
    """Obeys the keys, applies the first part of gravity, and divides the move into strides."""
    rules = player.rules
    player.old_x, player.old_y, player.old_z = position(player)
    player.was_on_ground, player.is_held_by_wall, player.is_held_by_player = player.is_on_ground, False, False
    read_keys(player)
    turn(player)
    crouch(player)
    steer(player)
    jump(player)
    player.fall_energy = rules.gravity * player.z + player.momz * player.momz / 2
    # Gravity acts on the ground too, since the player may walk off it in this tic.
    player.momz = pulled_down(rules, player.momz, rules.early_gravity)
    strides = _count_strides(player)
    player.strides_left, player.stride_time = strides, rules.frame_time if strides == 1 else rules.frame_time / strides


@inlined
def take_stride(player: Player) -> None:
    """The player moves across at the higher of the stride's two heights, as a jump on to a ledge needs."""
    if player.momz > 0:
        rise(player, player.stride_time)
    walk(player, player.stride_time)
    if player.momz < 0 and not player.is_on_ground:
        fall(player, player.stride_time)
    player.strides_left -= 1


@inlined
def end_tic(player: Player) -> None:
    rules = player.rules
    player.tic += 1
    if player.is_on_ground:
        player.momz, player.last_jump_tic = 0.0, player.tic + rules.coyote_tics
    else:
        player.momz = pulled_down(rules, player.momz, 1 - rules.early_gravity)
