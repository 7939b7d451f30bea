"""Floors of which only one counts at a time: that under the centre, or the flat that a mobj last trod on.

Such a floor gives its friction to every mobj, and weakens every thrust on a player, a current's too.
"""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ....jit.primitives import quotient
from ...fixed import NORMAL_MOVE_FACTOR
from ...state import Mobj, World
from ..arithmetic import thrust
from ..surfaces import effective_friction, effective_move_factor
from ..tally import note_push

FLIGHT_FRICTION = 0xEB00


@inlined
def remember_floor(world: World, mobj: Mobj, surface: int) -> None:
    sector = world.sectors[mobj.sector]
    is_in_liquid = sector.is_liquid
    if world.rules.floor_flat_is_remembered:
        mobj.surface = surface
        is_in_liquid = world.sectors[surface].is_liquid and mobj.z == sector.floor
    mobj.is_wading = is_in_liquid and world.kinds[mobj.kind].wades


@inlined
def look_down(world: World, mobj: Mobj) -> None:
    if not world.rules.floor_flat_is_remembered:
        mobj.surface = mobj.sector


@inlined
def catch_wind(world: World, mobj: Mobj) -> None:
    """Begins a move. Only what is already moving feels this wind."""
    look_down(world, mobj)
    sector = world.sectors[mobj.sector]
    if sector.gust != 0 and world.kinds[mobj.kind].feels_wind:
        thrust(world, mobj, sector.gust, sector.gust_angle)
        mobj.is_driven = True


@inlined
def friction_underfoot(world: World, mobj: Mobj, _has_moved: bool) -> int:
    if mobj.is_flying and mobj.z > mobj.floorz and not mobj.is_on_thing:
        return FLIGHT_FRICTION
    return effective_friction(world, world.sectors[mobj.surface].friction)


@inlined
def _is_borne_by_wings(world: World, mobj: Mobj) -> bool:
    return mobj.player != NONE and world.players[mobj.player].has_wings and mobj.z > mobj.floorz


@inlined
def move_factor_underfoot(world: World, mobj: Mobj) -> int:
    if _is_borne_by_wings(world, mobj):
        return world.rules.base_move_factor
    surface = world.sectors[mobj.surface]
    return effective_move_factor(world, surface.friction, surface.move_factor)


@inlined
def weakened(world: World, mobj: Mobj, size: int) -> int:
    """A thrust that is not a command's, after the floor."""
    if _is_borne_by_wings(world, mobj):
        return size
    return quotient(size * world.sectors[mobj.surface].move_factor, NORMAL_MOVE_FACTOR)


@inlined
def drift_with_current(world: World, mobj: Mobj) -> None:
    """A player held up by a neighbouring ledge is not carried."""
    sector = world.sectors[mobj.sector]
    if sector.flow != 0 and mobj.z == sector.floor:
        thrust(world, mobj, weakened(world, mobj, sector.flow), sector.flow_angle)
        note_push(world, mobj)
        mobj.is_restless = True


@inlined
def is_calm(world: World, mobj: Mobj) -> bool:
    """Whether moving about this sector would meet nothing of this module but friction."""
    sector = world.sectors[mobj.sector]
    is_blown = sector.gust != 0 and world.kinds[mobj.kind].feels_wind
    is_carried = sector.flow != 0 and mobj.player != NONE
    return mobj.surface == mobj.sector and not (is_blown or is_carried or sector.is_liquid or mobj.is_wading)
