"""What becomes of momentum after a horizontal move: the end of Doom's P_XYMovement."""

from ....batch.values import NONE
from ....jit.compiler import inlined, part
from ....jit.primitives import fixed_mul
from ...fixed import FRACUNIT, ORIG_FRICTION
from ...state.flags import (
    MF_BOUNCES,
    MF_CORPSE,
    MF_MISSILE,
    MF_SKULLFLY,
    MIF_DOLL,
    MIF_FALLING,
    MIF_FLY,
    MIF_ONMOBJ,
    MIF_SCROLLING,
)
from ...state.mobj import Mobj
from ...state.world import World
from ..fixed_math import axis_speed
from ..player.view import damp_bob, has_view
from .floors import effective_friction, get_friction, has_stored_friction

SLIPPING_SPEED = FRACUNIT // 4


@part
def has_no_friction(world: World, mobj: Mobj) -> bool:
    """Missiles and charging lost souls never have any, and others have none in the air."""
    if mobj.flags & (MF_MISSILE | MF_SKULLFLY):
        return True
    return mobj.z > mobj.floorz and not mobj.intflags & (MIF_FLY | MIF_ONMOBJ)


@part
def is_slipping_off_ledge(world: World, mobj: Mobj) -> bool:
    """A corpse that is halfway off a step keeps sliding."""
    is_bouncing = mobj.flags & MF_BOUNCES != 0 and mobj.z > mobj.dropoffz
    if not (mobj.flags & MF_CORPSE or mobj.intflags & MIF_FALLING or is_bouncing):
        return False
    return axis_speed(mobj) > SLIPPING_SPEED and mobj.floorz != world.sectors[mobj.sector].floor


@inlined
def is_holding_keys(world: World, mobj: Mobj) -> bool:
    """The stop rule spares a mobj whose player is moving. Whether it spares a voodoo doll depends on the port."""
    if mobj.player == NONE or (world.players[mobj.player].forward | world.players[mobj.player].side) == 0:
        return False
    if not mobj.intflags & MIF_DOLL or world.rules.dolls_heed_keys:
        return True
    return mobj.intflags & MIF_SCROLLING != 0 and world.rules.scrolled_dolls_heed_keys


@part
def may_stop(world: World, mobj: Mobj) -> bool:
    """Says whether the stop rule applies to a mobj that is slow enough."""
    return not is_holding_keys(world, mobj)


@part
def floor_friction(world: World, mobj: Mobj, has_moved: bool) -> int:
    """Boom uses up the friction that it stored for a player. MBF looks it up for every mobj."""
    if not has_stored_friction(world, mobj):
        return get_friction(world, mobj)[0]
    friction, mobj.friction = mobj.friction, ORIG_FRICTION
    return ORIG_FRICTION if world.rules.blocked_players_get_base_friction and not has_moved else friction


@inlined
def apply_air_friction(world: World, mobj: Mobj) -> None:
    """Strife slows an airborne player a little, and so does ZDoom under high air control. Elsewhere the factor is 1."""
    air_friction = world.rules.air_friction
    mobj.momx, mobj.momy = fixed_mul(mobj.momx, air_friction), fixed_mul(mobj.momy, air_friction)
    if has_view(world, mobj):
        damp_bob(world.players[mobj.player], air_friction)


@part
def player_stops(world: World, mobj: Mobj) -> None:
    """The stop rule has been applied to a player's mobj, in a family that animates it."""


@inlined
def apply_friction(world: World, mobj: Mobj, has_moved: bool) -> None:
    if has_no_friction(world, mobj):
        if mobj.player != NONE:
            apply_air_friction(world, mobj)
        return
    if is_slipping_off_ledge(world, mobj):
        return
    stops = axis_speed(mobj) < world.rules.stop_speed and may_stop(world, mobj)
    if stops and mobj.player != NONE:
        player_stops(world, mobj)
    friction = 0 if stops else effective_friction(world, floor_friction(world, mobj, has_moved))
    mobj.momx, mobj.momy = fixed_mul(mobj.momx, friction), fixed_mul(mobj.momy, friction)
    if has_view(world, mobj):
        damp_bob(world.players[mobj.player], 0 if stops else ORIG_FRICTION)
