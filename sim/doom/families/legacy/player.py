"""Legacy's P_MovePlayer. The player steers in the air and in water, jumps once for each press, and swims."""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ....jit.primitives import quotient
from ...fast.simd_pack import pack_effort
from ...fast.simd_tics import MOST_SIMD_TICS
from ...fixed import ANGLE_90, FRACUNIT, ORIG_FRICTION
from ...play.movement.floors import (
    MORE_FRICTION_MOMENTUM,
    effective_friction,
    effective_move_factor,
    get_move_factor,
    has_mud_boost,
    has_stored_friction,
    use_up_stored_friction,
)
from ...play.player.think import Effort, full_effort, thrust_both_ways
from ...state.caches import Tile
from ...state.flags import MIF_ONMOBJ, MIF_UNDERWATER
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.world import World
from ..shared.jumping import has_footing, wants_to_jump
from .friction import friction_of_model
from .water import mobj_check_water

SWIMMING_JUMP = 3 * FRACUNIT
COARSE_ANGLE = 0xFFFF0000  # Legacy's commands hold the whole angle, in 16 bits.


@inlined
def _through_water_or_air(mobj: Mobj, size: int) -> int:
    if has_footing(mobj):
        return quotient(3 * size, 4) if mobj.intflags & MIF_UNDERWATER else size
    return size >> 1 if mobj.intflags & MIF_UNDERWATER else size >> 3


@inlined
def _jump_once_or_swim(world: World, player: Player, mobj: Mobj) -> None:
    if not wants_to_jump(world, player):
        player.is_jumping = False
    elif mobj.intflags & MIF_UNDERWATER:
        mobj.momz = SWIMMING_JUMP
    elif has_footing(mobj) and not player.is_jumping:
        mobj.momz, player.is_jumping = world.rules.jump_speed, True


@inlined
def run_wade_or_swim(world: World, player: Player, mobj: Mobj) -> None:
    mobj.angle &= COARSE_ANGLE
    mobj_check_water(world, mobj)
    move_factor = world.rules.base_move_factor
    if has_footing(mobj):
        is_stored = world.rules.players_store_friction
        friction, move_factor = use_up_stored_friction(world, mobj) if is_stored else friction_of_model(world, mobj)
        move_factor = get_move_factor(world, mobj, friction, move_factor)
    forward = _through_water_or_air(mobj, player.forward * move_factor)
    thrust_both_ways(world, mobj, forward, _through_water_or_air(mobj, player.side * move_factor), ANGLE_90)
    _jump_once_or_swim(world, player, mobj)


@inlined
def _has_steady_command(world: World, player: Player, mobj: Mobj) -> bool:
    """A pushed player is left out, since Legacy pushes it before its move, and a lane would do so after."""
    would_jump_or_let_go = wants_to_jump(world, player) != player.is_jumping and (
        player.is_jumping or has_footing(mobj)
    )
    sector, fixed_part = world.sectors[mobj.sector], world.sector_defs[mobj.sector]
    is_pushed = sector.has_conveyor or fixed_part.has_wind or fixed_part.has_current
    would_store = has_stored_friction(world, mobj) and (sector.has_friction or mobj.friction != ORIG_FRICTION)
    return mobj.angle & COARSE_ANGLE == mobj.angle and not (would_jump_or_let_go or is_pushed or would_store)


@inlined
def pack_on_dry_land(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    if mobj.intflags & MIF_ONMOBJ:
        return 0
    friction, move_factor = friction_of_model(world, mobj)
    tile.friction[lane] = effective_friction(world, friction)
    if mobj.player == NONE:
        return MOST_SIMD_TICS
    player, base = world.players[mobj.player], world.rules.base_move_factor
    if has_footing(mobj):
        pack_effort(tile, lane, full_effort(player, effective_move_factor(world, friction, move_factor)))
        if has_mud_boost(world, friction, move_factor):
            tile.boost_above[lane] = MORE_FRICTION_MOMENTUM
    else:
        pack_effort(tile, lane, Effort(player.forward * base >> 3, player.side * base >> 3, ANGLE_90, 1))
    return MOST_SIMD_TICS if _has_steady_command(world, player, mobj) else 0
