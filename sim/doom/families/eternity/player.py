"""Eternity's P_MovePlayer, where a map sets the player's thrust and friction in the air."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import fixed_mul, quotient
from ...fast.simd_pack import pack_controls, pack_effort
from ...fast.simd_tics import NO_BOOST
from ...fixed import FRACUNIT, ORIG_FRICTION
from ...observe.tallies import note_push
from ...play.combat.damage import FATAL_DAMAGE
from ...play.fixed_math import thrust
from ...play.map.touching import follow_node
from ...play.movement.floors import get_friction, get_move_factor, with_mud_boost
from ...play.player.think import Effort, apply_effort, full_effort
from ...play.player.view import HARD_LANDING, squat_after_landing, thrust_bob
from ...state.caches import Tile
from ...state.flags import MF_MISSILE, MF_SKULLFLY, MIF_FLY, MIF_ONMOBJ
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.world import World
from ..shared.falling_damage import FATAL_SPEED, hexen_falling_damage
from ..shared.flight import FRICTION_FLY, spread_or_fold_wings, stays_grounded
from ..shared.jumping import JUMP_DELAY, STAGGER, has_footing, wants_to_jump
from ..shared.thing_heights import is_hovering_gib
from ..shared.winds import angle_of_push

NO_AIR_CONTROL = -1

pack_controls_as_in_mbf = usual(pack_controls)


@inlined
def has_no_friction_or_drag(world: World, mobj: Mobj) -> bool:
    if mobj.flags & (MF_MISSILE | MF_SKULLFLY):
        return True
    return not (has_footing(mobj) or mobj.intflags & MIF_FLY or (mobj.player != NONE and world.rules.air_drag != 0))


@inlined
def friction_of_air_or_floor(world: World, mobj: Mobj, _has_moved: bool) -> int:
    """Eternity's P_GetFriction."""
    if not has_footing(mobj):
        if mobj.intflags & MIF_FLY:
            return FRICTION_FLY
        if 0 < world.rules.air_drag < FRACUNIT:
            return FRACUNIT - world.rules.air_drag
    return get_friction(world, mobj)[0]


@inlined
def _effort_in_air(world: World, player: Player, mobj: Mobj) -> Effort:
    """With no air control, any key pushes gently forwards."""
    rules = world.rules
    if rules.air_control == 0:
        return Effort(int(player.forward != 0), int(player.side != 0), 0, rules.air_thrust * rules.jumping_is_allowed)
    move_factor = with_mud_boost(world, mobj, friction_of_air_or_floor(world, mobj, True), rules.base_move_factor)
    return full_effort(player, fixed_mul(move_factor, 0 if rules.air_control == NO_AIR_CONTROL else rules.air_control))


@inlined
def _drift_with_first_floor(world: World, mobj: Mobj) -> None:
    """Eternity's P_HereticCurrent goes by the first touched sector whose floor the player is on."""
    node = mobj.touching
    while node != NONE:
        index, node = follow_node(world, node)
        if world.sectors[index].floor == mobj.z:
            sector = world.sector_defs[index]
            if sector.flow != 0:
                thrust(world, mobj, sector.flow, angle_of_push(world, sector, sector.flow_angle))
                note_push(world, mobj)
            return


@inlined
def _obey_fly_input(world: World, player: Player, mobj: Mobj) -> None:
    """Eternity's P_PlayerFlight. A rise dies away by friction."""
    spread_or_fold_wings(player, mobj)
    if not mobj.intflags & MIF_FLY:
        return
    if player.owes_stop:
        mobj.momz, player.owes_stop = 0, False
    if player.flyheight != 0:
        mobj.momz, player.flyheight = player.flyheight * FRACUNIT, quotient(player.flyheight, 2)
        player.owes_stop = player.flyheight == 0 and world.rules.lift_ends_in_a_stop


@inlined
def steer_on_ground_or_in_air(world: World, player: Player, mobj: Mobj) -> None:
    if has_footing(mobj) or mobj.intflags & MIF_FLY:
        friction, move_factor = get_friction(world, mobj)
        move_factor = get_move_factor(world, mobj, friction, move_factor)
        effort = full_effort(player, move_factor)
        if world.setup.needs_view:
            thrust_bob(world, player, friction, move_factor, FRACUNIT)
    else:
        effort = _effort_in_air(world, player, mobj)
    apply_effort(world, mobj, effort)
    _obey_fly_input(world, player, mobj)
    is_standing_on_something = mobj.z == mobj.floorz or mobj.intflags & MIF_ONMOBJ != 0
    if wants_to_jump(world, player) and is_standing_on_something and world.tic >= player.jump_tic:
        mobj.momz += world.rules.jump_speed
        mobj.intflags &= ~MIF_ONMOBJ
        player.jump_tic = world.tic + JUMP_DELAY
    _drift_with_first_floor(world, mobj)


@kernel
def land_and_stagger(world: World, mobj: Mobj) -> None:
    """Eternity's P_PlayerHitFloor. A hard landing, on a floor or on a thing, puts off the next jump."""
    if mobj.player == NONE or mobj.intflags & MIF_FLY or mobj.momz >= -HARD_LANDING * world.rules.gravity:
        return
    player = world.players[mobj.player]
    player.jump_tic = world.tic + STAGGER
    squat_after_landing(player, mobj, world.rules.gravity)
    if world.rules.hard_landings_hurt:
        hexen_falling_damage(world, mobj, FATAL_SPEED + 1, FATAL_DAMAGE)


@inlined
def pack_on_ground_or_in_air(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    if mobj.intflags & MIF_ONMOBJ or is_hovering_gib(world, mobj):
        return 0
    tics = pack_controls_as_in_mbf(world, mobj, tile, lane)
    if mobj.player == NONE:
        return tics
    player = world.players[mobj.player]
    if not stays_grounded(player, mobj):
        return 0
    if mobj.z <= mobj.floorz:
        return min(tics, player.jump_tic - world.tic) if wants_to_jump(world, player) else tics
    friction = friction_of_air_or_floor(world, mobj, True)
    pack_effort(tile, lane, _effort_in_air(world, player, mobj))
    tile.boost_above[lane] = NO_BOOST
    if friction != ORIG_FRICTION:
        tile.friction[lane] = friction
    return tics if friction >= ORIG_FRICTION else 0  # A lane would round mud's boost differently.
