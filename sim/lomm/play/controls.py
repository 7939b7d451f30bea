"""From a player's keys to its velocity. There is no thrust and no friction: the keys set it outright."""

import math

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import clear, copy
from ..state import Player
from .contacts import body_of, has_room
from .falls import leave_ground


@kernel
def _take_next_step(player: Player) -> None:
    if player.next_step == player.setup.end_step:
        clear(player.command)
        player.next_step_tic = NEVER
    else:
        step = player.steps[player.next_step]
        copy(player.command, step)
        player.next_step, player.next_step_tic = player.next_step + 1, player.tic + step.tics


@inlined
def read_keys(player: Player) -> None:
    while player.tic >= player.next_step_tic:
        _take_next_step(player)
    if player.health <= 0:
        clear(player.command)


@inlined
def rotated(x: float, y: float, cosine: float, sine: float) -> tuple[float, float]:
    return x * cosine - y * sine, x * sine + y * cosine


@inlined
def turn(player: Player) -> None:
    command = player.command
    if command.turn != 0:
        player.angle += command.turn
        player.cosine, player.sine = rotated(player.cosine, player.sine, command.turn_cosine, command.turn_sine)


@inlined
def crouch(player: Player) -> None:
    """A crouched player stays down until there is room to stand."""
    was_crouched, player.is_crouched = player.is_crouched, player.command.crouch
    if was_crouched and not player.is_crouched:
        player.is_crouched = not has_room(player, body_of(player, player.z, player.z))


@inlined
def jump(player: Player) -> None:
    if player.command.jump and player.tic <= player.last_jump_tic and not player.is_sliding:
        leave_ground(player)
        player.momz, player.last_jump_tic = player.rules.jump_speed, NONE


@inlined
def _gait_speed(player: Player) -> float:
    rules, command = player.rules, player.command
    speed = rules.walk_speed if command.walk or player.is_crouched else rules.run_speed
    if command.walk and player.is_crouched:
        speed /= 2
    return min(speed, rules.backpedal_speed) if command.forward < 0 else speed


@inlined
def keyed_velocity(player: Player) -> tuple[float, float]:
    """Gives the speeds ahead and to the right that the keys ask for."""
    rules, forward, side = player.rules, player.command.forward, player.command.side
    speed, squared_input = _gait_speed(player), forward * forward + side * side
    if squared_input > 1 and rules.normalises_diagonals:
        speed /= math.sqrt(squared_input)
    return forward * speed, side * speed * rules.side_factor


@inlined
def _wanted_velocity(player: Player) -> tuple[float, float]:
    rules, forward, side = player.rules, player.command.forward, player.command.side
    if forward == 0 and side == 0:
        if not player.is_on_ground:
            return 0.0, 0.0
        creep = rules.creep_speed / math.sqrt(1 + player.slope_x * player.slope_x + player.slope_y * player.slope_y)
        return 0 - creep * player.slope_x, 0 - creep * player.slope_y
    ahead, aside = keyed_velocity(player)
    return rotated(ahead, -aside, player.cosine, player.sine)


@inlined
def steer(player: Player) -> None:
    if player.is_sliding:
        return
    rules, (momx, momy) = player.rules, _wanted_velocity(player)
    if not player.is_on_ground:
        kept = 1 - rules.air_control
        momx, momy = momx + (player.momx - momx) * kept, momy + (player.momy - momy) * kept
    elif rules.keeps_surface_speed and (momx != 0 or momy != 0):
        climb, squared_speed = momx * player.slope_x + momy * player.slope_y, momx * momx + momy * momy
        share = math.sqrt(squared_speed / (squared_speed + climb * climb))
        momx, momy = momx * share, momy * share
    player.momx, player.momy = momx, momy
