"""Boom's conveyors (T_Scroll), and its winds, currents and point pushers (T_Pusher).

Each only adds to momentum, so their order does not matter, and all that act on one mobj are taken together.
"""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import i32, quotient
from ...fixed import ANGLE_180
from ...level.records import PointPusher
from ...observe.tallies import note_push
from ...state.flags import MF_NOBLOCKMAP, MF_NOGRAVITY, MF_SHOOTABLE, MIF_SCROLLING
from ...state.mobj import Mobj
from ...state.world import World
from ..fixed_math import approx_distance, point_to_angle, thrust
from ..map.blockmap_lines import column_of, is_on_grid, row_of
from ..map.sectors import water_surface
from ..map.sight import check_sight
from ..map.touching import follow_node
from ..spawn import info_of, is_sentient


@inlined
def _note_scrolling(world: World, mobj: Mobj) -> None:
    mobj.intflags |= MIF_SCROLLING
    note_push(world, mobj)


@part
def is_carried(world: World, mobj: Mobj, index: int) -> bool:
    """Says whether T_Scroll would move a mobj that touches this sector."""
    floor, sector = world.sectors[index].floor, world.sector_defs[index]
    if mobj.z <= floor and not mobj.flags & MF_NOGRAVITY:
        return True
    return sector.has_water and water_surface(world, sector) > floor and mobj.z < water_surface(world, sector)


@part
def feels_winds_and_currents(world: World, mobj: Mobj) -> bool:
    return mobj.player != NONE and world.rules.allow_pushers and not mobj.flags & MF_NOGRAVITY


@kernel
def _wind_and_current(world: World, mobj: Mobj, index: int) -> tuple[int, int]:
    sector = world.sector_defs[index]
    surface = water_surface(world, sector)
    if mobj.z > (surface if sector.has_water else mobj.floorz):
        x, y = sector.wind_x, sector.wind_y
    elif sector.has_water and world.players[mobj.player].viewz < surface:
        x = y = 0
    else:
        x, y = sector.half_wind_x, sector.half_wind_y
    if mobj.z <= (surface if sector.has_water else world.sectors[index].floor):
        return x + sector.current_x, y + sector.current_y
    return x, y


@part
def sector_push(world: World, mobj: Mobj) -> tuple[bool, int, int]:
    """Says whether the sectors that the mobj touches act on it, and gives what they add to its momentum."""
    is_acted_on, push_x, push_y, node = False, 0, 0, mobj.touching
    while node != NONE:
        index, node = follow_node(world, node)
        sector, fixed_part = world.sectors[index], world.sector_defs[index]
        if sector.has_conveyor and is_carried(world, mobj, index):
            is_acted_on, push_x, push_y = True, push_x + sector.carry_x, push_y + sector.carry_y
        if (
            feels_winds_and_currents(world, mobj)
            and (fixed_part.has_wind or fixed_part.has_current)
            and not sector.is_calm
        ):
            x, y = _wind_and_current(world, mobj, index)
            is_acted_on, push_x, push_y = True, push_x + x, push_y + y
    return is_acted_on, push_x, push_y


@part
def feels_point_pushers(world: World, mobj: Mobj) -> bool:
    """In Boom only the player does. In MBF everything does that is in the blockmap, and shootable or sentient."""
    link = world.links[mobj.index]
    if not world.rules.allow_pushers or not is_on_grid(world.level, column_of(world, link.x), row_of(world, link.y)):
        return False
    if world.rules.point_pushers_move_monsters:
        return not mobj.flags & MF_NOBLOCKMAP and (mobj.flags & MF_SHOOTABLE != 0 or is_sentient(world, mobj))
    return mobj.player != NONE and not mobj.flags & MF_NOGRAVITY


@part
def strength_of_point(world: World, pusher: PointPusher, dx: int, dy: int, linear: int) -> int:
    """Within the pusher's reach, Boom's push falls off evenly, and MBF's as an inverse square."""
    if not world.rules.point_pushers_move_monsters:
        return linear
    return i32(quotient(pusher.magnitude << 23, (dx >> 16) * (dx >> 16) + (dy >> 16) * (dy >> 16) + 1))


@inlined
def linear_strength_at(mobj: Mobj, pusher: PointPusher) -> int:
    """This is positive only within the pusher's reach."""
    return (pusher.magnitude - (approx_distance(i32(mobj.x - pusher.x), i32(mobj.y - pusher.y)) >> 17)) << 8


@kernel
def _push_thing(world: World, mobj: Mobj, pusher: PointPusher) -> None:
    """Boom's PIT_PushThing, for a mobj within reach."""
    dx, dy, source = i32(mobj.x - pusher.x), i32(mobj.y - pusher.y), world.mobjs[pusher.thing]
    strength = strength_of_point(world, pusher, dx, dy, linear_strength_at(mobj, pusher))
    if strength > 0 and check_sight(world, mobj, source):
        reversal = ANGLE_180 if info_of(world, source).point_push > 0 else 0
        thrust(world, mobj, strength, point_to_angle(world, -dx, -dy) + reversal)
        _note_scrolling(world, mobj)


@part
def apply_pushers(world: World, mobj: Mobj) -> None:
    is_acted_on, push_x, push_y = sector_push(world, mobj)
    if is_acted_on:
        mobj.momx += push_x
        mobj.momy += push_y
        _note_scrolling(world, mobj)
    if len(world.point_pushers) > 0 and feels_point_pushers(world, mobj):
        for pusher in world.point_pushers:
            if (
                pusher.thing != NONE
                and linear_strength_at(mobj, pusher) > 0
                and not world.sectors[pusher.sector].is_calm
            ):
                _push_thing(world, mobj, pusher)
