"""Going across: along walls, and up and down steps and slopes."""

import math

from ...jit.compiler import inlined, kernel
from ..state import ROUNDING, SKIN, Player
from .contacts import CLOSEST, MISS, Hit, body_of, first_hit, moved
from .falls import land, leave_ground
from .ground import NOTHING, Ground, find_ground, level_ground
from .shapes import Body
from .vectors import Vector, along, clipped, dot, scaled
from .vertical import set_velocity, shift_to, velocity

MOST_SLIDES = 4


@kernel
def _along_walls(player: Player, body: Body, wanted: Vector, first: Hit) -> Vector:
    """Gives what is left of a move after it slides along walls. Only a corner between two walls stops it."""
    hit, move, left = first, wanted, 1.0
    travel = last_normal = Vector(0.0, 0.0, 0.0)
    before = velocity(player)
    for _ in range(MOST_SLIDES):
        if hit.is_player:
            player.is_held_by_player = True
        else:
            player.is_held_by_wall = True
        travel, left = along(travel, move, hit.share), left * (1 - hit.share)
        move = along(clipped(scaled(wanted, left), hit.normal), hit.normal, SKIN - CLOSEST)
        if dot(move, last_normal) < 0:
            break
        set_velocity(player, clipped(before, hit.normal))
        last_normal, hit = hit.normal, first_hit(player, moved(body, travel), move)
        if hit.share == MISS:
            return along(travel, move, 1.0)
    player.momx = player.momy = 0.0
    return travel


@inlined
def _move_across(player: Player, body: Body, wanted: Vector) -> None:
    hit = first_hit(player, body, wanted)
    move = wanted if hit.share == MISS else _along_walls(player, body, wanted, hit)
    player.x, player.y = body.x + move.x, body.y + move.y


@inlined
def _meet_ground(player: Player, ground: Ground, lift: float) -> None:
    """Ground that lifts a rising player takes as much from the jump, so that the peak stays the same."""
    squared_speed = player.momz * player.momz - 2 * player.rules.gravity * lift
    if player.momz > 0 and squared_speed > 0:
        player.momz, player.peak_z = math.sqrt(squared_speed), max(player.peak_z, player.z)
    else:
        land(player, ground)


@inlined
def _ground_in_reach(player: Player, highest_step: float) -> Ground:
    """On the ground, the feet follow it down as far as they do up."""
    return find_ground(player, player.z - player.rules.step_height * player.is_on_ground, player.z + highest_step)


@inlined
def _step_across(player: Player, body: Body, wanted: Vector) -> Ground:
    """Moves the player across, and gives the ground that it ends on."""
    _move_across(player, body, wanted)
    ground = _ground_in_reach(player, player.rules.step_height)
    if ground.z == NOTHING or shift_to(player, ground.z):
        return ground
    if ground.z > player.z:  # A step or a slope with no headroom above it is a wall.
        _move_across(player, Body(body.x, body.y, player.z + ROUNDING, body.high), wanted)
        ground = _ground_in_reach(player, 0.0)
        if ground.z == NOTHING or shift_to(player, ground.z):
            return ground
    return level_ground(NOTHING)


@inlined
def walk(player: Player, seconds: float) -> None:
    z, wanted = player.z, Vector(player.momx * seconds, player.momy * seconds, 0.0)
    ground = _step_across(player, body_of(player, z, z), wanted)
    if ground.z == NOTHING:
        leave_ground(player)
    elif player.is_on_ground:
        player.slope_x, player.slope_y = ground.slope_x, ground.slope_y
    else:
        _meet_ground(player, ground, ground.z - z)
