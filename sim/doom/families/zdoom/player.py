"""ZDoom's player. It starts frozen, has some of its thrust in the air, swims, and must land before it jumps again."""

from ....batch.values import NONE
from ....jit.compiler import inlined, usual
from ....jit.primitives import fixed_mul
from ...fixed import FRACUNIT
from ...observe.tallies import mark_position
from ...play.combat.damage import damage_mobj
from ...play.fixed_math import ANGLETOFINESHIFT
from ...play.map.blockmap_lines import lines_under
from ...play.map.check_lines import check_lines
from ...play.map.try_move import begin_test
from ...play.movement.floors import get_friction, get_move_factor
from ...play.player.think import apply_effort, full_effort, player_in_special_sector
from ...play.player.view import thrust_bob
from ...play.spawn import info_of
from ...state.flags import MF_CORPSE, MIF_FLY, MIF_ONMOBJ, MIF_UNDERWATER
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.world import World
from ..shared.flight import TOCENTER, set_flying
from ..shared.jumping import JUMP_DELAY, has_footing
from ..shared.touched_things import FIRST_RANK, next_touched
from .z_movement import TELEFRAG_DAMAGE

SWIMMING_JUMP, FLYING_JUMP, FASTEST_CLIMB = 4 * FRACUNIT, 3 * FRACUNIT, 6 * FRACUNIT
TAKE_OFF_SPEED = 4 * FRACUNIT

feel_sector_as_in_doom = usual(player_in_special_sector)


@inlined
def _player_start_stomp(world: World, body: Mobj) -> None:
    """ZDoom's P_PlayerStartStomp kills any monster in which a player starts."""
    index, rank = next_touched(world, body, body.x, body.y, body.radius, FIRST_RANK)
    while index != NONE:
        other = world.mobjs[index]
        if info_of(world, other).is_monster and other.z <= body.z + body.height and body.z <= other.z + other.height:
            damage_mobj(world, other, body.index, body.index, TELEFRAG_DAMAGE)
        index, rank = next_touched(world, body, body.x, body.y, body.radius, rank)


@inlined
def _find_floor_and_ceiling(world: World, body: Mobj) -> None:
    """ZDoom's P_FindFloorCeiling stands a new player on the highest floor under its whole box."""
    probe = begin_test(world, body, body.x, body.y)
    check_lines(world, body, lines_under(world, body), body.x, body.y)
    if body.z == body.floorz:
        body.z = probe.floorz
    body.floorz, body.ceilingz, body.dropoffz = probe.floorz, probe.ceilingz, probe.dropoffz
    mark_position(world, body)


@inlined
def freeze_players(world: World) -> None:
    """ZDoom's P_SpawnPlayer."""
    for player in world.players:
        body = world.mobjs[player.mobj]
        _find_floor_and_ceiling(world, body)
        _player_start_stomp(world, body)
        player.thaw_tic = world.rules.frozen_tics
        if world.rules.players_start_askew:
            body.angle += 1 << ANGLETOFINESHIFT


@inlined
def turn_once_thawed(world: World, player: Player) -> int:
    return player.turn << 16 if world.tic >= player.thaw_tic else 0


@inlined
def _jump(world: World, player: Player, mobj: Mobj) -> None:
    is_ready = not player.is_jumping and world.tic >= player.jump_tic
    if mobj.intflags & MIF_UNDERWATER:
        mobj.momz = SWIMMING_JUMP
    elif mobj.intflags & MIF_FLY:
        mobj.momz = FLYING_JUMP
    elif world.rules.jumping_is_allowed and has_footing(mobj) and is_ready:
        mobj.momz += world.rules.jump_speed
        mobj.intflags &= ~MIF_ONMOBJ
        player.is_jumping, player.jump_tic = True, world.tic + JUMP_DELAY


@inlined
def _climb_or_dive(player: Player, mobj: Mobj) -> None:
    if player.fly == TOCENTER:
        set_flying(mobj, False)
    elif player.has_wings or mobj.intflags & MIF_UNDERWATER:
        mobj.momz = min(max(2 * player.fly * FRACUNIT, -FASTEST_CLIMB), FASTEST_CLIMB)
        if not mobj.intflags & MIF_UNDERWATER:
            set_flying(mobj, True)


@inlined
def move_player_once_thawed(world: World, player: Player, mobj: Mobj) -> None:
    """ZDoom's P_MovePlayer, and the jumping and flying of its P_PlayerThink."""
    if player.is_jumping and player.had_footing and world.tic >= player.jump_tic:
        player.is_jumping = False
    if world.tic < player.thaw_tic:
        return
    friction, move_factor = get_friction(world, mobj)
    move_factor = get_move_factor(world, mobj, friction, move_factor)
    had_footing = has_footing(mobj)
    control = FRACUNIT if had_footing or mobj.intflags & (MIF_FLY | MIF_UNDERWATER) else world.rules.air_control
    if world.setup.needs_view:
        thrust_bob(world, player, friction, move_factor, control)
    apply_effort(world, mobj, full_effort(player, fixed_mul(move_factor, control)))
    if player.jump:
        _jump(world, player, mobj)
    if player.fly != 0:
        _climb_or_dive(player, mobj)
    player.had_footing = had_footing and player.is_jumping


@inlined
def feel_sector_and_terrain(world: World, player: Player, mobj: Mobj) -> None:
    """ZDoom's P_PlayerInSpecialSector and P_PlayerOnSpecialFlat."""
    feel_sector_as_in_doom(world, player, mobj)
    sector = world.sector_defs[mobj.sector]
    if sector.terrain_damage > 0 and world.tic & sector.terrain_damage_mask == 0:
        damage_mobj(world, mobj, NONE, NONE, sector.terrain_damage)


@inlined
def spring_into_flight(world: World, mobj: Mobj) -> None:
    """ZDoom's APowerFlight::InitEffect."""
    if mobj.player != NONE and not mobj.flags & MF_CORPSE:
        world.players[mobj.player].has_wings = True
        set_flying(mobj, True)
        if mobj.z <= mobj.floorz:
            mobj.momz = TAKE_OFF_SPEED
