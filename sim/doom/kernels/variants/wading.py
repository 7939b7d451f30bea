"""Floors where ordinary sectors compete with ice, and water that is waded or swum by how deep a mobj is in it."""

from ....batch.values import NONE
from ....jit.compiler import inlined, usual
from ....jit.primitives import mul, quotient
from ...fixed import ANGLE_90, FRACUNIT, NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ...level.records import Sector
from ...state import Mobj, Player, Tile, World
from ..arithmetic import pace_of
from ..boarding import board_effort
from ..friction import SLIPPING_SPEED, floor_friction
from ..gliding import LONGEST_GLIDE
from ..linking import touched_sectors
from ..players import Effort, full_effort, push_off
from ..surfaces import (
    FIRST_GEAR_SPEED,
    effective_friction,
    effective_move_factor,
    grip,
    is_on_floor_of,
    is_slow_to_start,
    stores_friction,
    use_up_stored_surface,
)
from ..vertical import pull_down
from .jumping import has_footing, wants_to_jump

WATER_FRICTION, WATER_MOVE_FACTOR = 0xE10A, 2017  # of the floor under deep water
SWIMMING_FRICTION = 0xAE00
SWIMMING_JUMP = 3 * FRACUNIT
WADING_STEP = 37 * FRACUNIT
COARSE_ANGLE = 0xFFFF0000

friction_as_usual, pull_down_as_usual = usual(floor_friction), usual(pull_down)


@inlined
def check_water(world: World, mobj: Mobj) -> None:
    """A corpse counts as standing."""
    sector, height = world.sectors[mobj.sector], world.kinds[mobj.kind].height
    mobj.is_in_surface = sector.is_wet and mobj.z <= sector.surface < mobj.z + height
    mobj.is_underwater = sector.is_wet and mobj.z + (height >> 1) <= sector.surface


@inlined
def step_out_of_water(mobj: Mobj) -> int:
    return WADING_STEP if mobj.is_in_surface and mobj.is_underwater else mobj.step_height


@inlined
def _surface_of(world: World, sector: Sector) -> tuple[int, int]:
    if sector.has_water and not sector.has_friction and world.rules.water_has_friction:
        return WATER_FRICTION, WATER_MOVE_FACTOR
    return sector.friction, sector.move_factor


@inlined
def least_friction_of_all(world: World, mobj: Mobj) -> tuple[int, int]:
    """So a toe on ordinary floor cancels ice."""
    friction, move_factor, is_found = NORMAL_FRICTION, NORMAL_MOVE_FACTOR, False
    touched = touched_sectors(world, mobj)
    for position in range(0 if mobj.is_weightless else len(touched), 0, -1):
        sector = world.sectors[touched[position - 1]]
        its_friction, its_move_factor = _surface_of(world, sector)
        if is_on_floor_of(mobj, sector) and (its_friction < friction or not is_found):
            friction, move_factor, is_found = its_friction, its_move_factor, True
    return friction, move_factor


@inlined
def surface_of_model(world: World, mobj: Mobj) -> tuple[int, int]:
    if world.rules.friction_is_looked_up:
        return least_friction_of_all(world, mobj)
    return NORMAL_FRICTION, NORMAL_MOVE_FACTOR


@inlined
def store_at_any_floor(world: World, mobj: Mobj, friction: int, move_factor: int) -> tuple[int, int]:
    for index in touched_sectors(world, mobj):
        sector = world.sectors[index]
        wins = friction == NORMAL_FRICTION or sector.friction < friction
        if mobj.z == mobj.floorz and wins and sector.has_friction and sector.has_friction_bit:
            friction, move_factor = sector.friction, sector.move_factor
    return friction, move_factor


@inlined
def is_exempt_out_of_water(world: World, mobj: Mobj) -> bool:
    return mobj.is_missile or mobj.is_charging or not (has_footing(mobj) or mobj.is_underwater)


@inlined
def is_slipping_off_floor(world: World, mobj: Mobj) -> bool:
    is_fast = pace_of(mobj) > SLIPPING_SPEED
    return (mobj.has_fallen or mobj.is_falling) and is_fast and mobj.z != mobj.floorz


@inlined
def friction_of_water_or_floor(world: World, mobj: Mobj, has_moved: bool) -> int:
    if mobj.is_underwater:
        return SWIMMING_FRICTION
    if mobj.z > mobj.floorz:
        return NORMAL_FRICTION
    if stores_friction(world, mobj):
        return friction_as_usual(world, mobj, has_moved)
    friction, _ = surface_of_model(world, mobj)
    return friction


@inlined
def sink_or_fall(world: World, mobj: Mobj) -> None:
    if not mobj.is_underwater:
        pull_down_as_usual(world, mobj)
    elif not mobj.is_weightless:
        mobj.momz -= quotient(world.rules.gravity, 4)


@inlined
def brake_in_water(mobj: Mobj) -> None:
    if (mobj.is_in_surface or mobj.is_underwater) and not (mobj.is_missile or mobj.is_charging):
        mobj.momz = mul(mobj.momz, SWIMMING_FRICTION)


@inlined
def _through_water_or_air(mobj: Mobj, size: int) -> int:
    if has_footing(mobj):
        return quotient(3 * size, 4) if mobj.is_underwater else size
    return size >> 1 if mobj.is_underwater else size >> 3


@inlined
def _jump_once_or_swim(world: World, player: Player, mobj: Mobj) -> None:
    is_held = wants_to_jump(world, player)
    mobj.is_restless |= is_held
    if not is_held:
        player.is_jumping = False
    elif mobj.is_underwater:
        mobj.momz = SWIMMING_JUMP
    elif has_footing(mobj) and not player.is_jumping:
        mobj.momz, player.is_jumping = world.rules.jump_speed, True


@inlined
def run_wade_or_swim(world: World, player: Player, mobj: Mobj) -> None:
    mobj.angle &= COARSE_ANGLE
    check_water(world, mobj)
    move_factor = world.rules.base_move_factor
    if has_footing(mobj):
        is_stored = world.rules.players_store_friction
        friction, move_factor = use_up_stored_surface(world, mobj) if is_stored else surface_of_model(world, mobj)
        move_factor = grip(world, mobj, friction, move_factor)
    forward = _through_water_or_air(mobj, player.forward * move_factor)
    push_off(world, mobj, forward, _through_water_or_air(mobj, player.side * move_factor), ANGLE_90)
    _jump_once_or_swim(world, player, mobj)


@inlined
def _has_steady_command(world: World, player: Player, mobj: Mobj) -> bool:
    is_held = wants_to_jump(world, player)
    would_jump_or_let_go = is_held != player.is_jumping and (player.is_jumping or has_footing(mobj))
    sector = world.sectors[mobj.sector]
    is_pushed = sector.has_conveyor or sector.has_wind or sector.has_current  # before its move, and a lane's is after
    would_store = stores_friction(world, mobj) and (sector.has_friction or mobj.stored_friction != NORMAL_FRICTION)
    return mobj.angle & COARSE_ANGLE == mobj.angle and not (would_jump_or_let_go or is_pushed or would_store)


@inlined
def board_on_dry_land(world: World, mobj: Mobj, tile: Tile, lane: int) -> int:
    if world.sectors[mobj.sector].is_wet or mobj.is_in_surface or mobj.is_underwater or mobj.is_on_thing:
        return 0
    friction, move_factor = surface_of_model(world, mobj)
    tile.friction[lane] = effective_friction(world, friction)
    if mobj.player == NONE:
        return LONGEST_GLIDE
    player, base = world.players[mobj.player], world.rules.base_move_factor
    if has_footing(mobj):
        board_effort(tile, lane, full_effort(player, effective_move_factor(world, friction, move_factor)))
        if is_slow_to_start(world, friction, move_factor):
            tile.boost_above[lane] = FIRST_GEAR_SPEED
    else:
        board_effort(tile, lane, Effort(player.forward * base >> 3, player.side * base >> 3, ANGLE_90, 1))
    return LONGEST_GLIDE if _has_steady_command(world, player, mobj) else 0
