"""Heretic's and Hexen's P_MovePlayer, with flight and Hexen's jump, and Hexen's armour."""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ....jit.primitives import fixed_mul, i32, quotient
from ...fast.simd_tics import MOST_SIMD_TICS
from ...fixed import FRACUNIT
from ...play.combat.damage import damage_mobj
from ...play.fixed_math import fixed_div
from ...state.caches import Tile
from ...state.flags import MIF_FLY, MIF_ONMOBJ
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.world import World
from ..shared.flight import TOCENTER, spread_or_fold_wings, stays_grounded
from ..shared.jumping import JUMP_DELAY, has_footing
from ..shared.one_floor import pack_run, run_and_drift

SCALD, SCALD_INTERVAL = 10, 32


@inlined
def run_fly_or_jump(world: World, player: Player, mobj: Mobj) -> None:
    run_and_drift(world, player, mobj, True)
    spread_or_fold_wings(player, mobj)
    if mobj.intflags & MIF_FLY:
        mobj.momz, player.flyheight = player.flyheight * FRACUNIT, quotient(player.flyheight, 2)
    if world.sector_defs[mobj.surface].is_scalding and mobj.z == mobj.floorz and world.tic % SCALD_INTERVAL == 0:
        damage_mobj(world, mobj, NONE, NONE, SCALD)  # This is Hexen's P_PlayerOnSpecialFlat, for lava.
    if player.jump and has_footing(mobj) and world.tic >= player.jump_tic:
        mobj.momz, player.jump_tic = world.rules.jump_speed, world.tic + JUMP_DELAY
        mobj.intflags &= ~MIF_ONMOBJ


@inlined
def _has_steady_flight(player: Player, mobj: Mobj) -> bool:
    """Says whether obeying the fly input would change nothing."""
    if not mobj.intflags & MIF_FLY:
        return stays_grounded(player, mobj)
    return player.fly != TOCENTER and player.flyheight == player.fly and mobj.momz == 2 * player.fly * FRACUNIT


@inlined
def pack_flight_or_jump(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    if not pack_run(world, mobj, tile, lane, True) or (mobj.intflags & MIF_ONMOBJ and world.rules.players_climb_things):
        return 0
    if mobj.player == NONE:
        return MOST_SIMD_TICS
    player = world.players[mobj.player]
    if not _has_steady_flight(player, mobj):
        return 0
    return player.jump_tic - world.tic if player.jump and has_footing(mobj) else MOST_SIMD_TICS


@inlined
def after_natural_armor(world: World, victim: Mobj, damage: int) -> int:
    """Each of Hexen's classes is born with some armour. For great damage the product wraps, and the armour adds."""
    percentage = world.rules.natural_armour * FRACUNIT
    return damage - (min(fixed_div(fixed_mul(i32(damage << 16), percentage), 100 * FRACUNIT), 2 * percentage) >> 16)
