"""One tic of one player."""

import math

from ...jit.compiler import inlined
from ..observe.outcomes import tally_tic
from ..state import Player
from .controls import crouch, jump, read_keys, steer, turn
from .vectors import Vector, dot, scaled, size
from .vertical import fall, pulled_down, rise, velocity
from .walking import walk


@inlined
def _strides(player: Player) -> int:
    """How many pieces its move takes. Clear of the level's faces it takes one, however fast it is."""
    rules, level, move = player.rules, player.level, scaled(velocity(player), player.rules.frame_time)
    if dot(move, move) <= rules.stride * rules.stride:
        return 1
    length = size(move)
    across = max(max(level.west - player.x, player.x - level.east), max(level.south - player.y, player.y - level.north))
    distance = max(across, max(level.low - player.z, player.z - level.high))
    is_clear = distance > length + 2 * rules.radius + rules.ground_half_width + rules.height
    return 1 if is_clear else math.ceil(length / rules.stride)


@inlined
def _move(player: Player) -> None:
    """It crosses at the higher of its two heights, as a jump on to a ledge needs."""
    rules = player.rules
    player.fall_energy = rules.gravity * player.z + player.momz * player.momz / 2
    player.momz = pulled_down(rules, player.momz, rules.early_gravity)  # on the ground too, in case it walks off
    strides = _strides(player)
    seconds = rules.frame_time if strides == 1 else rules.frame_time / strides
    for _ in range(strides):
        if player.momz > 0:
            rise(player, seconds)
        walk(player, seconds)
        if player.momz < 0 and not player.is_on_ground:
            fall(player, seconds)
    player.momz = 0.0 if player.is_on_ground else pulled_down(rules, player.momz, 1 - rules.early_gravity)


@inlined
def run_tic(player: Player) -> None:
    start = Vector(player.x, player.y, player.z)
    was_on_ground, player.is_held_by_wall = player.is_on_ground, False
    read_keys(player)
    turn(player)
    crouch(player)
    steer(player)
    jump(player)
    if player.momx != 0 or player.momy != 0 or not player.is_on_ground or player.rest_tic == player.tic:
        _move(player)
    player.tic += 1
    if player.is_on_ground:
        player.last_jump_tic = player.tic + player.rules.coyote_tics
    tally_tic(player, start, was_on_ground)
