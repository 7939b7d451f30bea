"""Legacy's T_Pusher. Winds and currents go by how deep the player is in water, and can blow upwards."""

from ....batch.values import NONE
from ....jit.compiler import inlined, usual
from ....jit.primitives import single
from ...fixed import INT_MAX
from ...level.records import PointPusher
from ...observe.tallies import note_push
from ...play.map.sectors import water_surface
from ...play.map.touching import follow_node
from ...play.movement.pushers import apply_pushers
from ...state.mobj import Mobj
from ...state.world import World

POINT_SCALE = 2.0**56

apply_pushers_as_in_boom = usual(apply_pushers)


@inlined
def _wind_and_current(world: World, mobj: Mobj, index: int) -> tuple[int, int, int]:
    sector = world.sector_defs[index]
    has_surface, surface = sector.has_water or sector.is_wet, water_surface(world, sector)
    if mobj.z == world.sectors[index].floor or (has_surface and mobj.z <= surface < mobj.z + mobj.height):
        x, y, z = sector.half_wind_x, sector.half_wind_y, sector.half_wind_z
    elif has_surface and mobj.z + (mobj.height >> 1) <= surface:
        x = y = z = 0
    else:
        return sector.wind_x, sector.wind_y, sector.wind_z
    return x + sector.current_x, y + sector.current_y, z + sector.current_z


@inlined
def feels_none_as_in_boom(world: World, mobj: Mobj) -> bool:
    """`push_and_lift` adds Legacy's own winds and currents."""
    return False


@inlined
def push_and_lift(world: World, mobj: Mobj) -> None:
    apply_pushers_as_in_boom(world, mobj)
    node = NONE if mobj.player == NONE else mobj.touching
    while node != NONE:
        index, node = follow_node(world, node)
        if world.sector_defs[index].has_wind or world.sector_defs[index].has_current:
            x, y, z = _wind_and_current(world, mobj, index)
            mobj.momx, mobj.momy, mobj.momz = mobj.momx + x, mobj.momy + y, mobj.momz + z
            note_push(world, mobj)


@inlined
def inverse_square_of_raw_offset(world: World, pusher: PointPusher, dx: int, dy: int, _linear: int) -> int:
    """Legacy's PIT_PushThing. Within about a unit of the source it overflows, and there is no push."""
    squared = single(single(single(single(dx) * single(dx)) + single(single(dy) * single(dy))) + 1)
    strength = single(single(pusher.magnitude) * POINT_SCALE / squared)
    return int(strength) if strength <= INT_MAX else 0
