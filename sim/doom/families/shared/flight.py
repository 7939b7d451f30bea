"""Heretic's and Hexen's flight, and the forms of it that Eternity and ZDoom have."""

from ....batch.values import NONE
from ....jit.compiler import inlined, usual
from ....jit.primitives import i32, quotient
from ...fixed import FRACUNIT
from ...play.combat.damage import become_corpse
from ...play.fixed_math import ANGLETOFINESHIFT, sine
from ...play.spawn import set_intflag
from ...state.flags import MF_CORPSE, MF_NOGRAVITY, MIF_FLY
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.world import World

TOCENTER = -8  # This fly input ends flight.
TAKE_OFF_LIFT = 10
DUCKING_SPEED = 8 * FRACUNIT
FRICTION_FLY = 0xEB00
WOBBLE_RATE = 102 << ANGLETOFINESHIFT

become_corpse_as_in_doom = usual(become_corpse)


@inlined
def set_flying(mobj: Mobj, is_flying: bool) -> None:
    set_intflag(mobj, MIF_FLY, is_flying)
    mobj.flags = mobj.flags | MF_NOGRAVITY if is_flying else mobj.flags & ~MF_NOGRAVITY


@inlined
def take_off(world: World, mobj: Mobj) -> None:
    """Raven's P_GivePower for pw_flight, which Eternity has too."""
    if mobj.player != NONE and not mobj.flags & MF_CORPSE:
        player = world.players[mobj.player]
        player.has_wings = True
        set_flying(mobj, True)
        if mobj.z <= mobj.floorz:
            player.flyheight = TAKE_OFF_LIFT


@inlined
def spread_or_fold_wings(player: Player, mobj: Mobj) -> None:
    if player.has_wings and player.fly != 0:
        set_flying(mobj, player.fly != TOCENTER)
        if player.fly != TOCENTER:
            player.flyheight = 2 * player.fly


@inlined
def stays_grounded(player: Player, mobj: Mobj) -> bool:
    """Says whether the player is not flying, and its fly input will not make it."""
    return not mobj.intflags & MIF_FLY and (player.fly == 0 or player.fly == TOCENTER or not player.has_wings)


@inlined
def ducks_or_climbs(world: World, mobj: Mobj) -> bool:
    """In Raven's P_TryMove, a flyer that meets a lintel sinks, and one that meets a ledge rises."""
    probe = world.scratch.probe
    is_too_high = i32(probe.ceilingz - mobj.z) < mobj.height
    if not mobj.intflags & MIF_FLY:
        return is_too_high
    if not is_too_high and (mobj.z >= probe.floorz or probe.floorz - probe.dropoffz <= world.rules.deepest_drop):
        return False
    mobj.momz = -DUCKING_SPEED if is_too_high else DUCKING_SPEED
    world.players[mobj.player].owes_stop = True
    return True


@inlined
def wobble(world: World, mobj: Mobj) -> int:
    """In Eternity and ZDoom, a flyer's height wobbles by this much in each tic."""
    return quotient(sine(world, WOBBLE_RATE * world.tic), 8) if mobj.intflags & MIF_FLY and mobj.z > mobj.floorz else 0


@inlined
def become_corpse_and_stop_flying(world: World, corpse: Mobj, source: int) -> None:
    become_corpse_as_in_doom(world, corpse, source)
    corpse.intflags &= ~MIF_FLY
