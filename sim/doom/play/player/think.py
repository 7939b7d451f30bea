"""The player's part of a tic, before any mobj moves: Doom's P_PlayerThink."""

from typing import NamedTuple

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ...fixed import ANGLE_90, ANGLE_180, ANGLE_MASK, FRACUNIT
from ...observe.tallies import code_of, note_drive
from ...observe.unknowns import end_run, has_unknowns, use_unknown_lines
from ...state.flags import MF_BOUNCES
from ...state.mobj import Mobj
from ...state.player import BT_USE, Player
from ...state.tally import Cause
from ...state.world import Ending, World
from ..combat.damage import FATAL_DAMAGE, damage_mobj
from ..fixed_math import angle_to, thrust
from ..hooks import locate
from ..movement.floors import get_friction, get_move_factor, use_up_stored_friction
from .view import calc_height, thrust_bob

ANG5 = ANGLE_90 // 18
GENTLE_DEATH_TURN = 5 * (ANGLE_90 // 90)


class Effort(NamedTuple):
    """A command, as it becomes thrust."""

    forward: int
    side: int
    side_angle: int  # clockwise from where the player faces
    move_factor: int


@inlined
def full_effort(player: Player, move_factor: int) -> Effort:
    return Effort(player.forward, player.side, ANGLE_90, move_factor)


@inlined
def thrust_both_ways(world: World, mobj: Mobj, forward: int, side: int, side_angle: int) -> None:
    """Each of the two thrusts is rounded by itself."""
    if forward != 0:
        thrust(world, mobj, forward, mobj.angle)
    if side != 0:
        thrust(world, mobj, side, mobj.angle - side_angle)


@inlined
def apply_effort(world: World, mobj: Mobj, effort: Effort) -> None:
    forward, side = effort.forward * effort.move_factor, effort.side * effort.move_factor
    thrust_both_ways(world, mobj, forward, side, effort.side_angle)


@part
def turn_of(world: World, player: Player) -> int:
    return player.turn << 16


@part
def move_player(world: World, player: Player, mobj: Mobj) -> None:
    """Doom's P_MovePlayer, after the player has turned."""
    if not (player.onground or mobj.flags & MF_BOUNCES):
        return
    is_stored = world.rules.players_store_friction
    friction, move_factor = use_up_stored_friction(world, mobj) if is_stored else get_friction(world, mobj)
    move_factor = get_move_factor(world, mobj, friction, move_factor)
    apply_effort(world, mobj, full_effort(player, move_factor))
    if world.setup.needs_view:
        thrust_bob(world, player, friction, move_factor, FRACUNIT)


@kernel
def turn_towards_killer(world: World, mobj: Mobj, killer: Mobj) -> None:
    """This is from P_DeathThink. Hexen and ZDoom turn more slowly as they come near the angle."""
    wanted = angle_to(world, mobj, killer)
    gap = (wanted - mobj.angle) & ANGLE_MASK
    if world.rules.dead_players_turn_gently:
        gap = abs(wanted - mobj.angle)
        turn = min((gap if gap <= ANGLE_180 else ANGLE_MASK - gap) >> 3, GENTLE_DEATH_TURN)
        mobj.angle += turn if (wanted > mobj.angle) == (gap <= ANGLE_180) else -turn
    elif gap < ANG5 or gap > -ANG5 & ANGLE_MASK:
        mobj.angle = wanted
    else:
        mobj.angle += ANG5 if gap < ANGLE_180 else -ANG5


@part
def player_in_special_sector(world: World, player: Player, mobj: Mobj) -> None:
    """Doom's P_PlayerInSpecialSector, for a living player who is on the floor of a sector whose type is not 0."""
    sector = world.sector_defs[mobj.sector]
    if sector.is_unsimulated and has_unknowns(world):
        end_run(world, code_of(Cause.SECTOR_TYPE, world.sectors[mobj.sector].special))
    if sector.kills_players:
        damage_mobj(world, mobj, NONE, NONE, FATAL_DAMAGE)
    elif sector.damage > 0 and world.tic % sector.damage_interval == 0:
        damage_mobj(world, mobj, NONE, NONE, sector.damage)


@part
def animate_player(world: World, player: Player, mobj: Mobj) -> None:
    """This follows the thrust, in a family that gives the player's mobj the engine's states."""


@part
def change_weapon(world: World, player: Player) -> None:
    """This reads the command's choice of weapon, in a family that has weapons."""


@part
def player_uses(world: World, player: Player) -> None:
    """Doom's P_UseLines, in a family whose lines can be used."""


@part
def finish_thinking(world: World, player: Player) -> None:
    """This is the end of a living player's thinking, in a family that has powers or weapons."""


@inlined
def death_think(world: World, player: Player, mobj: Mobj) -> None:
    """Doom's P_DeathThink, without the weapon and the wish to be reborn."""
    player.onground = mobj.z <= mobj.floorz
    if player.attacker != NONE and player.attacker != mobj.index:
        locate(world, player.attacker)
        turn_towards_killer(world, mobj, world.mobjs[player.attacker])
    if world.setup.needs_view:
        calc_height(world, player, mobj)


@inlined
def living_think(world: World, player: Player, mobj: Mobj) -> None:
    """Dying meanwhile does not cut this short."""
    if mobj.reactiontime != 0:  # A teleport freezes the player.
        mobj.reactiontime -= 1
    else:
        player.onground = mobj.z <= mobj.floorz
        mobj.angle += turn_of(world, player)
        if player.forward | player.side:
            note_drive(world, mobj)
        move_player(world, player, mobj)
        animate_player(world, player, mobj)
    if world.setup.needs_view:
        calc_height(world, player, mobj)
    sector = world.sectors[mobj.sector]
    is_special = sector.special != 0 or sector.is_secret or world.sector_defs[mobj.sector].acts_without_type
    if is_special and mobj.z == sector.floor and not player.is_dead:
        player_in_special_sector(world, player, mobj)
    change_weapon(world, player)
    if player.buttons & BT_USE and not player.usedown:
        if has_unknowns(world):
            use_unknown_lines(world, mobj)
        player_uses(world, player)
    player.usedown = player.buttons & BT_USE != 0
    finish_thinking(world, player)


@part
def player_think(world: World, player: Player) -> None:
    if player.is_dead:
        death_think(world, player, world.mobjs[player.mobj])
        if player.buttons & BT_USE and world.ending < Ending.RESTART:  # The engine loads the level again.
            world.ending = Ending.RESTART.value
    else:
        living_think(world, player, world.mobjs[player.mobj])
