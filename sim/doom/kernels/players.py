"""The player's part of a tic, before any mobj moves [P_PlayerThink]."""

from typing import NamedTuple

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ..fixed import ANGLE_90, ANGLE_180, ANGLE_MASK, FRACUNIT
from ..level.records import Sector
from ..state import Mobj, Player, World
from .arithmetic import bearing_to, thrust
from .attacks import damage
from .surfaces import grip, look_up_surface, use_up_stored_surface
from .tally import note_unsimulated
from .view import place_eye, swing_view
from .waking import stir
from .wounds import FATAL_DAMAGE

DEATH_TURN = ANGLE_90 // 18  # 5°
GENTLE_DEATH_TURN = 5 * (ANGLE_90 // 90)


class Effort(NamedTuple):
    """A command as it becomes thrust."""

    forward: int
    side: int
    side_angle: int  # clockwise from where the player faces
    move_factor: int


@inlined
def full_effort(player: Player, move_factor: int) -> Effort:
    return Effort(player.forward, player.side, ANGLE_90, move_factor)


@inlined
def push_off(world: World, mobj: Mobj, forward: int, side: int, side_angle: int) -> None:
    """Each of the two thrusts is rounded by itself."""
    if forward != 0:
        thrust(world, mobj, forward, mobj.angle)
    if side != 0:
        thrust(world, mobj, side, mobj.angle - side_angle)


@inlined
def exert(world: World, mobj: Mobj, effort: Effort) -> None:
    push_off(world, mobj, effort.forward * effort.move_factor, effort.side * effort.move_factor, effort.side_angle)


@part
def turn_of(world: World, player: Player) -> int:
    return player.turn << 16


@part
def obey_command(world: World, player: Player, mobj: Mobj) -> None:
    """All of it but the turn."""
    if not player.was_grounded:
        return
    friction, move_factor = (
        use_up_stored_surface(world, mobj) if world.rules.players_store_friction else look_up_surface(world, mobj)
    )
    move_factor = grip(world, mobj, friction, move_factor)
    exert(world, mobj, full_effort(player, move_factor))
    if world.setup.needs_view:
        swing_view(world, player, friction, move_factor, FRACUNIT)


@kernel
def _turn_towards_killer(world: World, mobj: Mobj, killer: Mobj) -> None:
    mobj.is_restless = True  # the killer may move
    wanted = bearing_to(world, mobj, killer)
    gap = (wanted - mobj.angle) & ANGLE_MASK
    if world.rules.dead_players_turn_gently:
        gap = abs(wanted - mobj.angle)
        turn = min((gap if gap <= ANGLE_180 else ANGLE_MASK - gap) >> 3, GENTLE_DEATH_TURN)
        mobj.angle += turn if (wanted > mobj.angle) == (gap <= ANGLE_180) else -turn
    elif gap < DEATH_TURN or gap > -DEATH_TURN & ANGLE_MASK:
        mobj.angle = wanted
    else:
        mobj.angle += DEATH_TURN if gap < ANGLE_180 else -DEATH_TURN


@inlined
def is_hazardous(sector: Sector) -> bool:
    return sector.damage > 0 or sector.kills_players or sector.is_unsimulated


@kernel
def _suffer_sector(world: World, mobj: Mobj, sector: Sector) -> None:
    mobj.is_restless = True
    if sector.is_unsimulated:
        note_unsimulated(mobj, -sector.special)
    if sector.kills_players:
        damage(world, mobj, FATAL_DAMAGE, NONE, NONE)
    elif sector.damage > 0 and world.tic % sector.damage_interval == 0:
        damage(world, mobj, sector.damage, NONE, NONE)


@inlined
def think(world: World, player: Player) -> None:
    mobj = world.mobjs[player.mobj]
    player.was_grounded = mobj.z <= mobj.floorz
    mobj.is_restless = world.setup.needs_view
    if not mobj.is_corpse:
        mobj.angle += turn_of(world, player)
        mobj.is_driven = (player.forward | player.side) != 0
        mobj.is_restless |= mobj.is_driven or player.turn != 0
        obey_command(world, player, mobj)
    elif player.attacker != NONE and player.attacker != mobj.index:
        _turn_towards_killer(world, mobj, world.mobjs[player.attacker])
    if world.setup.needs_view:
        place_eye(world, player, mobj)
    sector = world.sectors[mobj.sector]
    if is_hazardous(sector) and mobj.z == sector.floor and not mobj.is_corpse:
        _suffer_sector(world, mobj, sector)
    if mobj.is_restless:
        stir(world, mobj)
