"""Each port's own idea of when a missile has gone into the sky, and does not explode."""

from ....batch.values import NONE
from ....jit.compiler import inlined, usual
from ...state import Mobj, World
from ..blocks import touched_lines
from ..missiles import Impact, sky_beyond, sky_swallows

swallows_as_usual = usual(sky_swallows)


@inlined
def _is_up_against_sky(world: World, missile: Mobj, sector: int) -> bool:
    has_sky = sector != NONE and world.sectors[sector].has_sky
    return has_sky and missile.z + missile.height >= world.sectors[sector].ceiling


@inlined
def swallows_what_touches_it(world: World, missile: Mobj, impact: Impact) -> bool:
    if swallows_as_usual(world, missile, impact) or _is_up_against_sky(world, missile, missile.sector):
        return True
    has_met_line = impact == Impact.WALL or (impact == Impact.CEILING and not missile.is_in_the_open)
    return has_met_line and _is_up_against_sky(world, missile, sky_beyond(world))


@inlined
def swallows_under_open_sky(world: World, missile: Mobj, impact: Impact) -> bool:
    """Only where no neighbouring ceiling is lower, and at a wall only between two skies."""
    sector = world.sectors[missile.sector]
    if sector.ceiling != missile.ceilingz:
        return False
    if impact == Impact.CEILING:
        return sector.has_sky
    line = world.scratch.probe.ceiling_line
    return swallows_as_usual(world, missile, impact) and world.sectors[world.level.lines[line].front].has_sky


@inlined
def _lowest_ceiling(world: World, mobj: Mobj) -> int:
    """The sector that gave the mobj its ceilingz."""
    lowest = mobj.sector
    for index in touched_lines(world, mobj.x, mobj.y, mobj.radius):
        line = world.level.lines[index]
        for sector in line.back, line.front:
            if line.back != NONE and world.sectors[sector].ceiling < world.sectors[lowest].ceiling:
                lowest = sector
    return lowest


@inlined
def swallows_at_any_sky(world: World, missile: Mobj, impact: Impact) -> bool:
    if impact == Impact.CEILING:
        return world.sectors[_lowest_ceiling(world, missile)].has_sky
    beyond = sky_beyond(world) if impact == Impact.WALL else NONE
    return beyond != NONE and missile.z >= world.sectors[beyond].ceiling
