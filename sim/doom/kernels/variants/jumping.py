"""The commands of players who can leave the ground, on the exact path and as the vector tier takes them."""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ...state import Mobj, Player, Tile, World
from ..attacks import damage
from ..boarding import board_effort
from ..gliding import LONGEST_GLIDE
from ..players import Effort, exert, full_effort
from ..view import recover_view
from .flight import has_steady_lift, obey_fly_input
from .footing import drift_with_current, friction_underfoot, is_calm, look_down, move_factor_underfoot, weakened

JUMP_DELAY = 18  # tics
SCALD, SCALD_INTERVAL = 10, 32


@inlined
def has_footing(mobj: Mobj) -> bool:
    return mobj.z <= mobj.floorz or mobj.is_on_thing


@inlined
def wants_to_jump(world: World, player: Player) -> bool:
    return player.jump != 0 and world.rules.jumping_is_allowed


@inlined
def _effort(world: World, player: Player, mobj: Mobj, side_steers: bool) -> Effort:
    """In the air, any key pushes gently forwards."""
    if has_footing(mobj) or mobj.is_flying:
        return full_effort(player, move_factor_underfoot(world, mobj))
    air_thrust = weakened(world, mobj, world.rules.air_thrust)
    return Effort(int(player.forward != 0), int(player.side != 0 and side_steers), 0, air_thrust)


@inlined
def _run(world: World, player: Player, mobj: Mobj, side_steers: bool) -> None:
    look_down(world, mobj)
    exert(world, mobj, _effort(world, player, mobj, side_steers))
    drift_with_current(world, mobj)
    mobj.is_restless |= player.jump != 0


@inlined
def _board_run(world: World, mobj: Mobj, tile: Tile, lane: int, side_steers: bool) -> bool:
    look_down(world, mobj)
    tile.friction[lane] = friction_underfoot(world, mobj, True)
    if mobj.player != NONE:
        board_effort(tile, lane, _effort(world, world.players[mobj.player], mobj, side_steers))
    return is_calm(world, mobj)


@inlined
def fly_or_jump_on_a_timer(world: World, player: Player, mobj: Mobj) -> None:
    _run(world, player, mobj, True)
    obey_fly_input(player, mobj)
    if world.sectors[mobj.surface].is_scalding and mobj.z == mobj.floorz:
        mobj.is_restless = True
        if world.tic % SCALD_INTERVAL == 0:
            damage(world, mobj, SCALD, NONE, NONE)
    if player.jump and has_footing(mobj) and world.tic >= player.jump_tic:
        mobj.momz, mobj.is_on_thing, player.jump_tic = world.rules.jump_speed, False, world.tic + JUMP_DELAY


@inlined
def board_flight_or_timer(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    if not _board_run(world, mobj, tile, lane, True) or (mobj.is_on_thing and world.rules.players_climb_things):
        return 0
    if mobj.player == NONE:
        return LONGEST_GLIDE
    player = world.players[mobj.player]
    if not has_steady_lift(player, mobj):
        return 0
    return player.jump_tic - world.tic if player.jump and has_footing(mobj) else LONGEST_GLIDE


@inlined
def jump_when_view_is_still(world: World, player: Player, mobj: Mobj) -> None:
    """A step up or a hard landing sets the view moving, and it recovers only on the ground."""
    _run(world, player, mobj, False)
    if player.was_grounded:
        if player.jump and player.view_speed == 0:
            mobj.momz += world.rules.jump_speed
        recover_view(player)
        mobj.is_restless |= player.view_speed != 0


@inlined
def board_with_still_view(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    if not _board_run(world, mobj, tile, lane, False):
        return 0
    if mobj.player == NONE or mobj.z > mobj.floorz:
        return LONGEST_GLIDE
    player = world.players[mobj.player]
    return 0 if player.jump or player.view_speed != 0 else LONGEST_GLIDE
