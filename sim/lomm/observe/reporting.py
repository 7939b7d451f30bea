"""Writing states and outcomes as rows."""

import math

from ...batch.values import NONE
from ...jit.compiler import inlined
from ..state import ROUNDING, Player, Rows


@inlined
def write_state(rows: Rows, world: int, player: Player) -> None:
    row = rows.count
    rows.world[row], rows.label[row], rows.tic[row] = world, player.setup.label, player.tic
    rows.x[row], rows.y[row], rows.z[row] = player.x, player.y, player.z
    rows.momx[row], rows.momy[row], rows.momz[row] = player.momx, player.momy, player.momz
    rows.angle[row], rows.health[row] = player.angle - 360 * math.floor(player.angle / 360), player.health


@inlined
def write_outcome(rows: Rows, player: Player) -> None:
    row, step = rows.count, player.rules.step_height
    has_stopped = player.is_on_ground and (player.tic == 0 or max(player.rest_tic, player.coast_tic) < player.tic)
    longest_fall = max(player.longest_fall, 0.0 if player.is_on_ground else player.take_off_z - player.z)
    rows.distance[row], rows.top_speed[row] = player.distance, player.top_speed
    rows.stop_tic[row] = player.rest_tic if has_stopped else NONE
    rows.coast_distance[row] = player.distance - player.coast_start if has_stopped else NONE
    rows.coast_tics[row] = max(player.rest_tic - player.coast_tic, 0) if has_stopped else NONE
    rows.top_z[row], rows.highest_ledge[row] = player.top_z, player.top_z + step - ROUNDING
    rows.air_distance[row], rows.air_tics[row] = player.air_distance, player.air_tics
    rows.longest_fall[row], rows.fell[row] = longest_fall, longest_fall > step
    rows.goal_tic[row], rows.wall_hits[row], rows.slide_tics[row] = player.goal_tic, player.wall_hits, player.slide_tics
    rows.fall_damage[row], rows.body_part[row] = player.fall_damage, player.body_part
