"""A player whose thrust and friction in the air are the map's to set, and whom Heretic's winds move from rest."""

from ....batch.values import NONE
from ....jit.compiler import inlined, usual
from ....jit.primitives import mul
from ...fixed import FRACUNIT, NORMAL_FRICTION
from ...level.records import Sector
from ...state import Mobj, Player, Tile, World
from ..arithmetic import bearing, thrust
from ..boarding import board_controls, board_effort
from ..gliding import NO_BOOST
from ..horizontal import move_horizontally
from ..linking import touched_sectors
from ..players import Effort, exert, full_effort
from ..surfaces import boosted, grip, look_up_friction, look_up_surface
from ..tally import note_push
from ..view import swing_view
from .footing import FLIGHT_FRICTION
from .gentle_flight import obey_fly_input_gently, stays_grounded
from .jumping import JUMP_DELAY, has_footing, wants_to_jump
from .perching import is_hovering_gib

NO_AIR_CONTROL = -1

move_as_usual, board_as_usual = usual(move_horizontally), usual(board_controls)


@inlined
def is_exempt_without_drag(world: World, mobj: Mobj) -> bool:
    is_dragged = mobj.player != NONE and world.rules.air_drag != 0
    return mobj.is_missile or mobj.is_charging or not (has_footing(mobj) or mobj.is_flying or is_dragged)


@inlined
def friction_of_air_or_floor(world: World, mobj: Mobj, _has_moved: bool) -> int:
    if not has_footing(mobj):
        if mobj.is_flying:
            return FLIGHT_FRICTION
        if 0 < world.rules.air_drag < FRACUNIT:
            return FRACUNIT - world.rules.air_drag
    return look_up_friction(world, mobj)


@inlined
def _effort_in_air(world: World, player: Player, mobj: Mobj) -> Effort:
    """With no air control, any key pushes gently forwards."""
    rules = world.rules
    if rules.air_control == 0:
        return Effort(int(player.forward != 0), int(player.side != 0), 0, rules.air_thrust * rules.jumping_is_allowed)
    move_factor = boosted(world, mobj, friction_of_air_or_floor(world, mobj, True), rules.base_move_factor)
    share = 0 if rules.air_control == NO_AIR_CONTROL else rules.air_control
    return full_effort(player, mul(move_factor, share))


@inlined
def _angle_of_push(world: World, sector: Sector, own_angle: int) -> int:
    if sector.pushing_line == NONE:
        return own_angle
    line = world.level.lines[sector.pushing_line]
    return bearing(world, line.dx, line.dy)


@inlined
def _drift_with_first_floor(world: World, mobj: Mobj) -> None:
    touched = touched_sectors(world, mobj)
    for position in range(len(touched) - 1, -1, -1):
        sector = world.sectors[touched[position]]
        if sector.floor == mobj.z:
            if sector.flow != 0:
                thrust(world, mobj, sector.flow, _angle_of_push(world, sector, sector.flow_angle))
                note_push(world, mobj)
                mobj.is_restless = True
            return


@inlined
def steer_on_ground_or_in_air(world: World, player: Player, mobj: Mobj) -> None:
    if has_footing(mobj) or mobj.is_flying:
        friction, move_factor = look_up_surface(world, mobj)
        move_factor = grip(world, mobj, friction, move_factor)
        effort = full_effort(player, move_factor)
        if world.setup.needs_view:
            swing_view(world, player, friction, move_factor, FRACUNIT)
    else:
        effort = _effort_in_air(world, player, mobj)
    exert(world, mobj, effort)
    obey_fly_input_gently(world, player, mobj)
    if wants_to_jump(world, player):
        mobj.is_restless = True
        if (mobj.z == mobj.floorz or mobj.is_on_thing) and world.tic >= player.jump_tic:
            mobj.momz += world.rules.jump_speed
            mobj.is_on_thing, player.jump_tic = False, world.tic + JUMP_DELAY
    _drift_with_first_floor(world, mobj)


@inlined
def catch_gust(world: World, mobj: Mobj) -> None:
    sector = world.sectors[mobj.sector]
    if sector.gust != 0 and world.kinds[mobj.kind].feels_wind:
        thrust(world, mobj, sector.gust, _angle_of_push(world, sector, sector.gust_angle))
        mobj.is_driven = mobj.is_stirred = True


@inlined
def catch_gust_and_move(world: World, mobj: Mobj) -> None:
    catch_gust(world, mobj)
    move_as_usual(world, mobj)


@inlined
def board_on_ground_or_in_air(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    sector = world.sectors[mobj.sector]
    is_blown = world.kinds[mobj.kind].feels_wind and (sector.gust | sector.flow) != 0
    if mobj.is_on_thing or is_hovering_gib(world, mobj) or is_blown:
        return 0
    tics = board_as_usual(world, mobj, tile, lane)
    if mobj.player == NONE:
        return tics
    player = world.players[mobj.player]
    if not stays_grounded(player, mobj):
        return 0
    if mobj.z <= mobj.floorz:
        return min(tics, player.jump_tic - world.tic) if wants_to_jump(world, player) else tics
    friction = friction_of_air_or_floor(world, mobj, True)
    board_effort(tile, lane, _effort_in_air(world, player, mobj))
    tile.boost_above[lane] = NO_BOOST
    if friction != NORMAL_FRICTION:
        tile.friction[lane] = friction
    return tics if friction >= NORMAL_FRICTION else 0  # a lane would round its boost otherwise
