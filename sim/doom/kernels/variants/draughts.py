"""Winds and currents that go by how deep the player is in water, and that can blow upwards."""

from ....batch.values import NONE
from ....jit.compiler import inlined, usual
from ....jit.primitives import single
from ...level.records import PointPusher, Sector
from ...state import Mobj, World
from ..arithmetic import INT_MAX
from ..linking import touched_sectors
from ..pushers import apply_pushers
from ..tally import note_push

POINT_SCALE = 2.0**56

push_as_usual = usual(apply_pushers)


@inlined
def _draught(mobj: Mobj, sector: Sector) -> tuple[int, int, int]:
    has_surface = sector.has_water or sector.is_wet
    is_in_contact = mobj.z == sector.floor or (has_surface and mobj.z <= sector.surface < mobj.z + mobj.height)
    if is_in_contact:
        x, y, z = sector.half_wind_x, sector.half_wind_y, sector.half_wind_z
    elif has_surface and mobj.z + (mobj.height >> 1) <= sector.surface:
        x = y = z = 0
    else:
        return sector.wind_x, sector.wind_y, sector.wind_z
    return x + sector.current_x, y + sector.current_y, z + sector.current_z


@inlined
def feels_only_draughts(world: World, mobj: Mobj) -> bool:
    return False


@inlined
def push_and_lift(world: World, mobj: Mobj) -> None:
    push_as_usual(world, mobj)
    for index in touched_sectors(world, mobj):
        sector = world.sectors[index]
        if mobj.player != NONE and (sector.has_wind or sector.has_current):
            x, y, z = _draught(mobj, sector)
            mobj.momx, mobj.momy, mobj.momz = mobj.momx + x, mobj.momy + y, mobj.momz + z
            note_push(world, mobj)


@inlined
def inverse_square_of_raw_offset(world: World, pusher: PointPusher, dx: int, dy: int, _linear: int) -> int:
    """Within about a unit of the source it overflows, and there is no push."""
    squared = single(single(single(single(dx) * single(dx)) + single(single(dy) * single(dy))) + 1)
    strength = single(single(pusher.magnitude) * POINT_SCALE / squared)
    return int(strength) if strength <= INT_MAX else 0
