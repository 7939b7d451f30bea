"""What dsda-doom adds to MBF21's movement: Heretic's winds and currents, gravity, air control and UDMF's pushers."""

from ....batch.values import NONE
from ....jit.compiler import inlined, usual
from ....jit.primitives import fixed_mul, i32
from ...fast.simd_pack import pack_controls
from ...fixed import FRACUNIT
from ...observe.tallies import note_drive, note_push
from ...play.fixed_math import has_xy_momentum, thrust
from ...play.monsters.move import monster_move
from ...play.movement.floors import get_friction, get_move_factor
from ...play.movement.friction import is_holding_keys
from ...play.movement.xy_movement import xy_movement
from ...play.movement.z_movement import pull_down
from ...play.player.think import apply_effort, full_effort, move_player, player_in_special_sector
from ...play.player.view import has_view, squat_after_landing, thrust_bob
from ...play.spawn import info_of
from ...state.caches import Tile
from ...state.flags import MF_BOUNCES, MF_NOGRAVITY, MIF_OWN_GRAVITY, MIF_SCROLLING
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.world import World
from ..shared.key_pushers import take_key_pushes

STEP_HEIGHT = 24 * FRACUNIT

move_player_as_in_mbf, xy_movement_as_in_mbf = usual(move_player), usual(xy_movement)
monster_move_as_in_mbf, pack_controls_as_in_mbf = usual(monster_move), usual(pack_controls)
take_damage_as_in_mbf = usual(player_in_special_sector)


@inlined
def steer_with_air_control(world: World, player: Player, mobj: Mobj) -> None:
    """dsda-doom's P_MovePlayer."""
    if player.onground or mobj.flags & MF_BOUNCES or world.rules.air_control == 0:
        move_player_as_in_mbf(world, player, mobj)
        return
    friction, move_factor = get_friction(world, mobj)
    move_factor = fixed_mul(get_move_factor(world, mobj, friction, move_factor), world.rules.air_control)
    apply_effort(world, mobj, full_effort(player, move_factor))
    if world.setup.needs_view:
        thrust_bob(world, player, 0, move_factor, FRACUNIT)  # As in mud, the view bobs by the weakened thrust.


@inlined
def drift_and_take_damage(world: World, player: Player, mobj: Mobj) -> None:
    """P_PlayerInZDoomSector. Unlike Heretic's, its currents are not weakened on ice."""
    take_damage_as_in_mbf(world, player, mobj)
    sector = world.sector_defs[mobj.sector]
    if sector.flow != 0:
        thrust(world, mobj, sector.flow, sector.flow_angle)
        note_push(world, mobj)


@inlined
def take_pushes_and_move(world: World, mobj: Mobj) -> None:
    """A wind reaches only a player who is already moving."""
    take_key_pushes(world, mobj)
    sector = world.sector_defs[mobj.sector]
    if sector.gust != 0 and info_of(world, mobj).is_player and has_xy_momentum(mobj):
        thrust(world, mobj, sector.gust, sector.gust_angle)
        note_drive(world, mobj)
    xy_movement_as_in_mbf(world, mobj)


@inlined
def stops_unless_pushed(world: World, mobj: Mobj) -> bool:
    """The stop rule spares whatever a conveyor or a pusher has just moved, so even the slowest has its full effect."""
    return not (mobj.intflags & MIF_SCROLLING or is_holding_keys(world, mobj))


@inlined
def _gravity_of(world: World, mobj: Mobj) -> int:
    """P_MobjGravity. A thing's own gravity multiplies the level's, unless it is negative."""
    gravity, sector = world.rules.gravity, world.sector_defs[mobj.sector]
    if mobj.intflags & MIF_OWN_GRAVITY:
        own = world.spawns[mobj.spawnpoint].gravity
        gravity = -own if own < 0 else fixed_mul(gravity, own)
    return fixed_mul(i32(int(sector.gravity * FRACUNIT)), gravity) if sector.has_own_gravity else gravity


@inlined
def apply_own_gravity(world: World, mobj: Mobj) -> None:
    pull_down(mobj, _gravity_of(world, mobj))


@inlined
def land_under_own_gravity(world: World, mobj: Mobj) -> None:
    if has_view(world, mobj):
        squat_after_landing(world.players[mobj.player], mobj, _gravity_of(world, mobj))


@inlined
def step_down_at_once(world: World, mobj: Mobj, direction: int) -> bool:
    """dsda-doom's P_Move. A step keeps the monster's height, unless its floor is now a step or less below it."""
    has_stepped = monster_move_as_in_mbf(world, mobj, direction)
    if has_stepped and not mobj.flags & MF_NOGRAVITY and mobj.floorz < mobj.z <= mobj.floorz + STEP_HEIGHT:
        mobj.z = mobj.floorz
    return has_stepped


@inlined
def has_plain_surroundings(world: World, mobj: Mobj) -> bool:
    """The short cuts know only MBF's stop rule and the level's gravity."""
    sector, fixed_part = world.sectors[mobj.sector], world.sector_defs[mobj.sector]
    is_pushed = sector.has_conveyor or fixed_part.has_wind or fixed_part.has_current or len(world.point_pushers) > 0
    return not (is_pushed or fixed_part.has_own_gravity or mobj.intflags & MIF_SCROLLING)


@inlined
def pack_in_plain_surroundings(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    steers_in_air = mobj.player != NONE and mobj.z > mobj.floorz and world.rules.air_control != 0
    if steers_in_air or not has_plain_surroundings(world, mobj):
        return 0
    return pack_controls_as_in_mbf(world, mobj, tile, lane)
