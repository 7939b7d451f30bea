"""Heretic's and Hexen's winds, which Eternity and ZDoom have too."""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ...level.records import SectorDef
from ...observe.tallies import note_drive
from ...play.fixed_math import point_to_angle, thrust
from ...play.spawn import info_of
from ...state.mobj import Mobj
from ...state.world import World


@inlined
def angle_of_push(world: World, sector: SectorDef, own_angle: int) -> int:
    """In Eternity, a line can give the direction of a sector's wind or current."""
    if sector.pushing_line == NONE:
        return own_angle
    line = world.level.lines[sector.pushing_line]
    return point_to_angle(world, line.dx, line.dy)


@inlined
def catch_gust(world: World, mobj: Mobj) -> None:
    sector = world.sector_defs[mobj.sector]
    if sector.gust != 0 and info_of(world, mobj).feels_wind:
        thrust(world, mobj, sector.gust, angle_of_push(world, sector, sector.gust_angle))
        note_drive(world, mobj)
