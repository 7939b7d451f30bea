"""A short cut through the tics in which a player only runs over the ground or flies through the air.

It gives exactly what `play/tic` would, and stops before the first tic that it cannot take. Inside a clearance it looks
at no face at all.
"""

import math

from ...jit.compiler import inlined, kernel
from ..observe.goal import is_seeking_goal, reaches_goal
from ..play.contacts import height_of, is_plainly_open
from ..play.controls import keyed_velocity, rotated
from ..play.ground import NOTHING, best_ground, find_ground, footprint_at
from ..play.shapes import Body
from ..play.tic import position
from ..play.vectors import Vector, flat, minus, scaled, size
from ..play.vertical import pulled_down
from ..state import SKIN, Clearance, Group, Player
from .clearance import cache_latest, find_cached, height_in, is_over, survey

SHARE_OF_A_STRIDE = 0.9999  # A move here must be one stride of the exact path, whatever the rounding of its turns.
TICS_BETWEEN_SURVEYS = 4  # Where a survey found no clearance, the next waits for up to this many tics.


@inlined
def may_run_in_the_open(player: Player) -> bool:
    rules, command = player.rules, player.command
    if player.is_sliding or command.jump or command.crouch != player.is_crouched or player.health <= 0:
        return False
    if player.is_held_by_wall or rules.ground_height < rules.step_height or rules.ground_half_width < rules.radius:
        return False
    return not rules.keeps_surface_speed if player.is_on_ground else rules.air_control == 1


@kernel
def _look_and_move(group: Group, player: Player, start: Vector, move: Vector, surveys: bool) -> tuple[float, Clearance]:
    """Gives the z that a move ends at, or NOTHING if it may meet something, and the clearance there."""
    step, height, z = player.rules.step_height, height_of(player), start.z + move.z
    foot = footprint_at(player, start.x + move.x, start.y + move.y)
    low = start.z - step if player.is_on_ground else min(start.z, z)
    ground = best_ground(player, start.z, foot, low, max(start.z, z) + step)
    if player.is_on_ground == (ground.z == NOTHING):
        return NOTHING, group.nowhere
    z = ground.z if player.is_on_ground else z
    passage = Body(start.x, start.y, min(start.z, z) + step, max(start.z, z) + height)
    if not is_plainly_open(player, start.z, passage, flat(move)):
        return NOTHING, group.nowhere
    if not (surveys and survey(group.surveyed, player, foot, z, ground)):
        return z, group.nowhere
    if player.is_on_ground:
        cache_latest(group, player, foot.x, foot.y)
    return z, group.surveyed


@inlined
def _run(group: Group, player: Player, until: int, is_on_ground: bool) -> None:
    rules, command, seconds = player.rules, player.command, player.rules.frame_time
    ahead, aside = keyed_velocity(player)
    speed, fastest = size(Vector(ahead, aside, 0.0)), rules.stride * rules.frame_rate * SHARE_OF_A_STRIDE
    if speed * seconds <= SKIN or speed >= fastest:
        return
    fastest_up, is_seeking = math.sqrt(fastest * fastest - speed * speed), is_seeking_goal(player)
    # The exact path counts gravity towards its strides on the ground too, and more strides round differently.
    if is_on_ground and -pulled_down(rules, 0.0, rules.early_gravity) > fastest_up:
        return
    tic, here, momz, angle = player.tic, position(player), player.momz, player.angle
    cosine, sine, distance, air_distance = player.cosine, player.sine, player.distance, player.air_distance
    longest, top_z = 0.0, here.z
    clearance = find_cached(group, player, here.x, here.y, here.z, 0.0) if is_on_ground else group.nowhere
    while tic < until:
        new_cosine, new_sine = rotated(cosine, sine, command.turn_cosine, command.turn_sine)
        east, north = rotated(ahead, -aside, new_cosine, new_sine)
        up = 0.0 if is_on_ground else pulled_down(rules, momz, rules.early_gravity)
        move = scaled(Vector(east, north, up), seconds)
        if abs(up) > fastest_up:
            break
        x, y = here.x + move.x, here.y + move.y
        z = height_in(clearance, x, y) if is_on_ground else here.z + move.z
        if not (is_over(clearance, x, y) and clearance.low <= z <= clearance.high):
            surveys = clearance.west < math.inf or tic % TICS_BETWEEN_SURVEYS == 0
            if is_on_ground and clearance.owner != 0:
                clearance = find_cached(group, player, x, y, here.z, rules.step_height - SKIN)
                z = height_in(clearance, x, y)
            if not is_on_ground or clearance.owner == 0:
                z, clearance = _look_and_move(group, player, here, move, surveys)
        if z == NOTHING or (is_seeking and reaches_goal(player, here, Vector(x, y, z))):
            break
        length = size(flat(minus(Vector(x, y, z), here)))
        distance, longest, top_z = distance + length, max(longest, length), max(top_z, z)
        if not is_on_ground:
            momz, air_distance = pulled_down(rules, up, 1 - rules.early_gravity), air_distance + length
        tic, here, angle, cosine, sine = tic + 1, Vector(x, y, z), angle + command.turn, new_cosine, new_sine
    if tic == player.tic:
        return
    player.x, player.y, player.z = here
    if is_on_ground:
        ground = find_ground(player, here.z - SKIN, here.z + rules.step_height)
        player.slope_x, player.slope_y, player.last_jump_tic = ground.slope_x, ground.slope_y, tic + rules.coyote_tics
    else:
        player.air_tics, player.peak_z = player.air_tics + tic - player.tic, max(player.peak_z, top_z)
    player.angle, player.cosine, player.sine = angle, cosine, sine
    (player.momx, player.momy), player.momz = rotated(ahead, -aside, cosine, sine), momz
    player.top_speed, player.top_z = max(player.top_speed, longest * rules.frame_rate), max(player.top_z, top_z)
    player.distance, player.coast_start, player.air_distance = distance, distance, air_distance
    player.tic = player.rest_tic = player.coast_tic = tic


@inlined
def run_in_the_open(group: Group, player: Player, until: int) -> None:
    """The loop is compiled once for the ground and once for the air, so that neither has the other's branches."""
    if player.is_on_ground:
        _run(group, player, until, True)
    else:
        _run(group, player, until, False)
