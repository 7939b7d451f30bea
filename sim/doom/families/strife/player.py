"""Strife's P_MovePlayer, with its jump, and its player's landings and death."""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ....jit.primitives import quotient
from ...fast.simd_tics import MOST_SIMD_TICS
from ...fixed import FRACUNIT
from ...play.combat.damage import damage_mobj
from ...play.player.view import recover_viewheight, squat_after_landing
from ...state.caches import Tile
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.world import World
from ..shared.falling_damage import JARRING_SPEED, SPEED_FOR_EACH_POINT
from ..shared.one_floor import pack_run, run_and_drift

DEATH_HOP = 5 * FRACUNIT


@inlined
def jump_when_view_is_still(world: World, player: Player, mobj: Mobj) -> None:
    """A step up or a hard landing sets the view moving, and it recovers only on the ground."""
    run_and_drift(world, player, mobj, False)
    if player.onground:
        if player.jump and player.deltaviewheight == 0:
            mobj.momz += world.rules.jump_speed
        recover_viewheight(player)


@inlined
def pack_with_still_view(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    if not pack_run(world, mobj, tile, lane, False):
        return 0
    if mobj.player == NONE or mobj.z > mobj.floorz:
        return MOST_SIMD_TICS
    player = world.players[mobj.player]
    return 0 if player.jump or player.deltaviewheight != 0 else MOST_SIMD_TICS


@inlined
def land_with_a_jolt(world: World, mobj: Mobj) -> None:
    """Strife's P_ZMovement hurts only a player, in proportion to its speed."""
    if mobj.player != NONE:
        squat_after_landing(world.players[mobj.player], mobj, world.rules.gravity)
        if -mobj.momz > JARRING_SPEED:
            damage_mobj(world, mobj, NONE, mobj.index, quotient(-mobj.momz, SPEED_FOR_EACH_POINT))


@inlined
def become_flat_corpse(world: World, corpse: Mobj, _source: int) -> None:
    """Strife's P_KillMobj."""
    corpse.height = FRACUNIT
    if corpse.player != NONE:
        corpse.momz += DEATH_HOP
