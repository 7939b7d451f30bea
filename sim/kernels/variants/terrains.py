"""Floors whose friction comes from a switchable pair or from their terrain, and sectors that are full of water."""

from ...jit.compiler import inlined, kernel, usual
from ...jit.primitives import mul, quotient, single
from ...levels.records import Sector
from ...units import FRACUNIT, NONE, NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ...worlds.records import Mobj, World
from ..friction import SLIPPING_SPEED, is_holding_keys
from ..linking import touched_sectors
from ..sliding import is_fast_on_ice
from ..surfaces import effective_friction, is_on_floor_of
from ..vertical import rise
from .footing import FLIGHT_FRICTION
from .gentle_flight import wobble
from .jumping import has_footing
from .perching import rise_or_perch

GRAVITY_SCALE = 81.92
SINKING_SPEED = FRACUNIT // 2  # of a player, and of a mass of 100
MOST_BUOYANCY = 8 * FRACUNIT

rise_as_usual = usual(rise)


@inlined
def _stored_surface(world: World, sector: Sector) -> tuple[bool, int, int]:
    """Whether it is switched on, and the pair."""
    if len(world.dials) > 0 and world.dials[sector.dial].is_turned:
        dial = world.dials[sector.dial]
        return dial.friction != NORMAL_FRICTION, dial.friction, dial.move_factor
    return sector.has_friction, sector.friction, sector.move_factor


@inlined
def _surface_of(world: World, sector: Sector) -> tuple[bool, int, int]:
    """Whether it has one, and which."""
    is_on, friction, move_factor = _stored_surface(world, sector)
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
    return mobj.is_corpse and overhangs and max(abs(mobj.momx), abs(mobj.momy)) > SLIPPING_SPEED


@inlined
def gravity_in(world: World, sector: Sector) -> int:
    if not sector.has_own_gravity:
        return world.rules.gravity
    return int(single(world.rules.level_gravity * sector.gravity) * GRAVITY_SCALE)


@inlined
def _sink(world: World, mobj: Mobj, pull: int) -> None:
    """A player sinks only while it holds no key, and anything else tends to a speed that goes by its mass."""
    if mobj.player != NONE:
        pull = 0 if is_holding_keys(world, mobj) else pull
        is_too_fast = mobj.momz - pull < -SINKING_SPEED
        mobj.momz = min(mobj.momz, -SINKING_SPEED) if is_too_fast else mobj.momz + (-pull >> 3)
        return
    wanted = quotient(-SINKING_SPEED * min(max(world.kinds[mobj.kind].mass, 1), 4000), 100)
    if mobj.momz < wanted:
        mobj.momz = min(mobj.momz + min(-2 * wanted, MOST_BUOYANCY), wanted)
    else:
        mobj.momz = max(mobj.momz + max(quotient(wanted, 3), -MOST_BUOYANCY), wanted)


@inlined
def rise_and_feel_gravity(world: World, mobj: Mobj) -> None:
    """Gravity comes before the floor does. It is doubled only for a mobj that has just run off a ledge."""
    sector = world.sectors[mobj.sector]
    rise_as_usual(world, mobj)
    if mobj.z > mobj.floorz and not mobj.is_weightless:
        pull = gravity_in(world, sector) * (2 if mobj.momz == 0 and mobj.z == world.scratch.first_floorz else 1)
        if mobj.is_underwater:
            _sink(world, mobj, pull)
        else:
            mobj.momz -= pull
    if mobj.is_flying and mobj.z > mobj.floorz:
        mobj.z += wobble(world, mobj)
        mobj.momz = mul(mobj.momz, FLIGHT_FRICTION)
    if mobj.is_underwater and not mobj.is_weightless:
        mobj.momz = mul(mobj.momz, effective_friction(world, _stored_surface(world, sector)[1]))


@inlined
def already_pulled(world: World, mobj: Mobj) -> None:
    pass


@inlined
def rise_and_check_water(world: World, mobj: Mobj) -> None:
    rise_or_perch(world, mobj)
    is_wet = world.sectors[mobj.sector].is_wet
    mobj.is_stirred |= is_wet != mobj.is_underwater
    mobj.is_underwater = is_wet
