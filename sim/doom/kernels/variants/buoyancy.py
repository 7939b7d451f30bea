"""Gravity that is a sector's own and comes before the floor does, and sectors that are full of water."""

from ....batch.values import NONE
from ....jit.compiler import inlined, usual
from ....jit.primitives import mul, quotient, single
from ...fixed import FRACUNIT
from ...level.records import Sector
from ...ports.rules import GRAVITY_SCALE
from ...state import Mobj, World
from ..friction import is_holding_keys
from ..surfaces import effective_friction
from ..vertical import rise
from .footing import FLIGHT_FRICTION
from .gentle_flight import wobble
from .perching import rise_or_perch
from .terrains import stored_surface

SINKING_SPEED = FRACUNIT // 2  # of a player, and of a mass of 100
MOST_BUOYANCY = 8 * FRACUNIT

rise_as_usual = usual(rise)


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
        _is_on, friction, _move_factor = stored_surface(world, sector)
        mobj.momz = mul(mobj.momz, effective_friction(world, friction))


@inlined
def already_pulled(world: World, mobj: Mobj) -> None:
    pass


@inlined
def rise_and_check_water(world: World, mobj: Mobj) -> None:
    rise_or_perch(world, mobj)
    is_wet = world.sectors[mobj.sector].is_wet
    mobj.is_stirred |= is_wet != mobj.is_underwater
    mobj.is_underwater = is_wet
