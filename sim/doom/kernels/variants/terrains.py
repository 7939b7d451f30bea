"""Floors whose friction comes from a switchable pair or from their terrain."""

from ....jit.compiler import inlined, kernel
from ...fixed import NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ...level.records import Sector
from ...state import Mobj, World
from ..arithmetic import pace_of
from ..friction import SLIPPING_SPEED
from ..linking import touched_sectors
from ..sliding import is_fast_on_ice
from ..surfaces import is_on_floor_of
from .footing import FLIGHT_FRICTION
from .jumping import has_footing


@inlined
def stored_surface(world: World, sector: Sector) -> tuple[bool, int, int]:
    """Whether it is switched on, and the pair."""
    if len(world.dials) > 0 and world.dials[sector.dial].is_turned:
        dial = world.dials[sector.dial]
        return dial.friction != NORMAL_FRICTION, dial.friction, dial.move_factor
    return sector.has_friction, sector.friction, sector.move_factor


@inlined
def _surface_of(world: World, sector: Sector) -> tuple[bool, int, int]:
    """Whether it has one, and which."""
    is_on, friction, move_factor = stored_surface(world, sector)
    if is_on:
        return True, friction, move_factor
    if sector.has_terrain:
        return True, sector.terrain_friction, sector.terrain_move_factor
    return False, NORMAL_FRICTION, NORMAL_MOVE_FACTOR


@kernel
def surface_of_air_water_or_floor(world: World, mobj: Mobj) -> tuple[int, int]:
    friction, move_factor = NORMAL_FRICTION, NORMAL_MOVE_FACTOR
    if mobj.is_flying:
        return FLIGHT_FRICTION, world.rules.base_move_factor
    if mobj.is_weightless:
        return friction, move_factor
    if mobj.is_underwater:
        _, friction, move_factor = _surface_of(world, world.sectors[mobj.sector])
        return friction, move_factor >> 1
    touched = touched_sectors(world, mobj)
    for position in range(len(touched) if world.rules.variable_friction else 0, 0, -1):
        sector = world.sectors[touched[position - 1]]
        has_one, its_friction, its_move_factor = _surface_of(world, sector)
        if has_one and is_on_floor_of(mobj, sector) and (friction == NORMAL_FRICTION or its_friction < friction):
            friction, move_factor = its_friction, its_move_factor
    return friction, move_factor


@inlined
def is_fast_on_any_ice(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """A flyer that skims the floor counts."""
    return world.rules.variable_friction and is_fast_on_ice(world, mobj, dx, dy)


@inlined
def is_exempt_in_open_air(world: World, mobj: Mobj) -> bool:
    return mobj.is_missile or mobj.is_charging or not (has_footing(mobj) or mobj.is_flying or mobj.is_underwater)


@inlined
def is_slipping_off_drop(world: World, mobj: Mobj) -> bool:
    overhangs = mobj.floorz > world.sectors[mobj.sector].floor and mobj.dropoffz != mobj.floorz
    return mobj.is_corpse and overhangs and pace_of(mobj) > SLIPPING_SPEED
