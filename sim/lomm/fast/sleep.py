"""A short cut over the tics in which a player stands still."""

from ...jit.compiler import inlined
from ..state import Player


@inlined
def is_at_rest(player: Player) -> bool:
    """Tells whether the last tic changed nothing, so that the next one with the same keys would change nothing."""
    command = player.command
    if command.forward != 0 or command.side != 0 or command.turn != 0 or command.jump:
        return False
    if not (player.was_on_ground and player.is_on_ground) or player.is_held_by_wall:
        return False
    may_creep = player.rules.creep_speed != 0 and (player.slope_x != 0 or player.slope_y != 0)
    if may_creep or player.momx != 0 or player.momy != 0:
        return False
    return player.x == player.old_x and player.y == player.old_y and player.z == player.old_z


@inlined
def sleep(player: Player, until: int) -> None:
    player.tic, player.last_jump_tic = until, until + player.rules.coyote_tics
