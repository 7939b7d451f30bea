"""Gathering the outcomes as a run goes, and writing them and its states as rows."""

import math

from ...batch.values import NONE
from ...jit.compiler import inlined
from ..play.tic import position_before_tic
from ..play.vectors import Vector, size
from ..state import ROUNDING, Player, Rows
from .goal import note_goal


@inlined
def tally_tic(player: Player) -> None:
    start = position_before_tic(player)
    command, length = player.command, size(Vector(player.x - start.x, player.y - start.y, 0.0))
    if length > ROUNDING or player.z != start.z:
        player.distance, player.rest_tic = player.distance + length, player.tic
        player.top_speed = max(player.top_speed, length * player.rules.frame_rate)
        player.top_z = max(player.top_z, player.z)
        if not player.was_on_ground:
            player.air_distance += length
    if command.forward != 0 or command.side != 0 or command.jump:
        player.coast_start, player.coast_tic = player.distance, player.tic
    player.air_tics += not player.is_on_ground
    player.slide_tics += player.is_sliding
    player.wall_hits += player.is_held_by_wall
    player.thing_hits += player.is_held_by_player
    note_goal(player, start)


@inlined
def write_state(rows: Rows, world: int, player: Player) -> None:
    """Adding zero removes the sign of a negative zero, which means nothing here."""
    row, angle = rows.count, player.angle - 360 * math.floor(player.angle / 360)
    rows.world[row], rows.label[row], rows.tic[row] = world, player.label, player.tic
    rows.x[row], rows.y[row], rows.z[row] = player.x + 0.0, player.y + 0.0, player.z + 0.0
    rows.momx[row], rows.momy[row], rows.momz[row] = player.momx + 0.0, player.momy + 0.0, player.momz + 0.0
    # Turns that cancel can leave a rounding error just below 0, which is not a whole turn.
    rows.angle[row], rows.health[row] = angle if 0 < angle < 360 - ROUNDING else 0.0, player.health


@inlined
def write_outcome(rows: Rows, player: Player) -> None:
    row, step = rows.count, player.rules.step_height
    has_stopped = player.is_on_ground and (player.tic == 0 or max(player.rest_tic, player.coast_tic) < player.tic)
    longest_fall = max(player.longest_fall, 0.0 if player.is_on_ground else player.take_off_z - player.z)
    rows.distance[row], rows.top_speed[row] = player.distance, player.top_speed
    rows.stop_tic[row] = player.rest_tic if has_stopped else NONE
    rows.coast_distance[row] = player.distance - player.coast_start if has_stopped else NONE
    rows.coast_tics[row] = max(player.rest_tic - player.coast_tic, 0) if has_stopped else NONE
    rows.top_z[row], rows.highest_ledge[row] = player.top_z + 0.0, player.top_z + step - ROUNDING
    rows.air_distance[row], rows.air_tics[row] = player.air_distance, player.air_tics
    rows.longest_fall[row], rows.fell[row] = longest_fall + 0.0, longest_fall > step
    rows.goal_tic[row], rows.wall_hits[row], rows.slide_tics[row] = player.goal_tic, player.wall_hits, player.slide_tics
    rows.last_tic[row], rows.ending[row] = player.tic, 0
    rows.thing_hits[row] = player.thing_hits
    rows.fall_damage[row], rows.body_part[row] = player.fall_damage, player.body_part
