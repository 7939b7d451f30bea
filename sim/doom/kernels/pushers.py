"""Conveyors, winds, currents and point pushers. Each only adds to momentum, so their order does not matter."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import i32, quotient
from ..fixed import ANGLE_180
from ..level.records import PointPusher, Sector
from ..state import Mobj, World
from .arithmetic import approx, bearing, thrust
from .blocks import column_of, is_on_grid, row_of
from .lifetime import is_sentient
from .linking import touched_sectors
from .sight import can_see
from .tally import note_push


@inlined
def _note_scroll(world: World, mobj: Mobj) -> None:
    mobj.is_scrolled = True
    note_push(world, mobj)


@part
def is_carried(mobj: Mobj, sector: Sector) -> bool:
    """By the sector's conveyor, among the pushers."""
    if mobj.z <= sector.floor and not mobj.is_weightless:
        return True
    return sector.has_water and sector.surface > sector.floor and mobj.z < sector.surface


@part
def feels_flows(world: World, mobj: Mobj) -> bool:
    """Winds and currents."""
    return mobj.player != NONE and world.rules.allow_pushers and not mobj.is_weightless


@inlined
def _is_in_current(mobj: Mobj, sector: Sector) -> bool:
    return mobj.z <= (sector.surface if sector.has_water else sector.floor)


@inlined
def _wind_on(world: World, mobj: Mobj, sector: Sector) -> tuple[int, int]:
    if mobj.z > (sector.surface if sector.has_water else mobj.floorz):
        return sector.wind_x, sector.wind_y
    if sector.has_water and world.players[mobj.player].eye_z < sector.surface:
        return 0, 0
    return sector.half_wind_x, sector.half_wind_y


@part
def sector_push(world: World, mobj: Mobj) -> tuple[bool, int, int]:
    """Whether the sectors that the mobj touches act on it, and what they add to its momentum."""
    is_acted_on, push_x, push_y = False, 0, 0
    is_in_flows = feels_flows(world, mobj)
    for index in touched_sectors(world, mobj):
        sector = world.sectors[index]
        if sector.has_conveyor and is_carried(mobj, sector):
            is_acted_on, push_x, push_y = True, push_x + sector.carry_x, push_y + sector.carry_y
        if is_in_flows and (sector.has_wind or sector.has_current):
            wind_x, wind_y = _wind_on(world, mobj, sector)
            is_acted_on, push_x, push_y = True, push_x + wind_x, push_y + wind_y
            if _is_in_current(mobj, sector):
                push_x, push_y = push_x + sector.current_x, push_y + sector.current_y
    return is_acted_on, push_x, push_y


@part
def feels_point_pushers(world: World, mobj: Mobj) -> bool:
    if not world.rules.allow_pushers:
        return False
    if not is_on_grid(world.level, column_of(world, mobj.linked_x), row_of(world, mobj.linked_y)):
        return False
    if world.rules.point_pushers_move_monsters:
        return mobj.is_shootable or is_sentient(world, mobj)
    return mobj.player != NONE and not mobj.is_weightless


@part
def strength_of_point(world: World, pusher: PointPusher, dx: int, dy: int, linear: int) -> int:
    """Within its reach."""
    if not world.rules.point_pushers_move_monsters:
        return linear
    return i32(quotient(pusher.magnitude << 23, (dx >> 16) * (dx >> 16) + (dy >> 16) * (dy >> 16) + 1))


@kernel
def _push_from_point(world: World, mobj: Mobj, pusher: PointPusher) -> None:
    dx, dy = i32(mobj.x - pusher.x), i32(mobj.y - pusher.y)
    strength = (pusher.magnitude - (approx(dx, dy) >> 17)) << 8
    if strength <= 0:
        return
    mobj.is_stirred = True  # the source may come into sight
    strength, thing = strength_of_point(world, pusher, dx, dy, strength), world.mobjs[pusher.thing]
    if strength > 0 and can_see(world, mobj, thing):
        reversal = ANGLE_180 if world.kinds[thing.kind].point_push > 0 else 0
        thrust(world, mobj, strength, bearing(world, -dx, -dy) + reversal)
        _note_scroll(world, mobj)


@part
def apply_pushers(world: World, mobj: Mobj) -> None:
    is_acted_on, push_x, push_y = sector_push(world, mobj)
    if is_acted_on:
        mobj.momx += push_x
        mobj.momy += push_y
        _note_scroll(world, mobj)
    if len(world.point_pushers) > 0 and feels_point_pushers(world, mobj):
        for pusher in world.point_pushers:
            if pusher.thing != NONE:
                _push_from_point(world, mobj, pusher)
