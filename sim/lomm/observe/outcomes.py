"""Outcomes, gathered as the run goes."""

from ...batch.values import NONE
from ...jit.compiler import inlined
from ..play.vectors import Vector, size
from ..state import ROUNDING, Player


@inlined
def is_in_goal(player: Player, x: float, y: float, z: float) -> bool:
    """For the first time."""
    goal = player.setup
    if player.goal_tic != NONE or not goal.west <= x <= goal.east:
        return False
    return goal.south <= y <= goal.north and goal.low - ROUNDING <= z <= goal.high + ROUNDING


@inlined
def note_goal(player: Player) -> None:
    if is_in_goal(player, player.x, player.y, player.z):
        player.goal_tic = player.tic


@inlined
def tally_tic(player: Player, start: Vector, was_on_ground: bool) -> None:
    command, length = player.command, size(Vector(player.x - start.x, player.y - start.y, 0.0))
    if length > ROUNDING or player.z != start.z:
        player.distance, player.rest_tic = player.distance + length, player.tic
        player.top_speed = max(player.top_speed, length * player.rules.frame_rate)
        player.top_z = max(player.top_z, player.z)
        if not was_on_ground:
            player.air_distance += length
    if command.forward != 0 or command.side != 0 or command.jump:
        player.coast_start, player.coast_tic = player.distance, player.tic
    player.air_tics += not player.is_on_ground
    player.slide_tics += player.is_sliding
    player.wall_hits += player.is_held_by_wall
    note_goal(player)
