"""ZDoom's conveyors, which AActor::Tick adds to a mobj's own move, and its DPusher, which reaches flyers too."""

from ....batch.values import NONE
from ....jit.compiler import inlined
from ....jit.primitives import fixed_mul, quotient
from ...level.records import PointPusher
from ...play.map.sectors import water_surface
from ...play.map.touching import follow_node
from ...play.spawn import is_sentient
from ...state.flags import MF_NOBLOCKMAP, MF_NOGRAVITY, MF_SHOOTABLE, MIF_FLY
from ...state.mobj import Mobj
from ...state.world import World

CARRYFACTOR = 0x1800  # Friction takes this fraction of a carry in each tic.
LEAST_LASTING_CARRY = 43690


@inlined
def is_carried_in_its_move(world: World, mobj: Mobj, index: int) -> bool:
    """ZDoom adds a conveyor's push inside P_XYMovement, so the pusher stage skips it."""
    return False


@inlined
def _is_carried(world: World, mobj: Mobj, index: int) -> bool:
    """Deep water whose surface is not above its floor carries at any height."""
    sector, floor = world.sector_defs[index], world.sectors[index].floor
    if sector.has_water:
        return water_surface(world, sector) <= floor or mobj.z < water_surface(world, sector)
    return mobj.z <= floor and not mobj.flags & MF_NOGRAVITY


@inlined
def carry_of_conveyors(world: World, mobj: Mobj) -> tuple[int, int]:
    """On each axis, this is the mean of the touched sectors that carry along it."""
    sum_x = sum_y = count_x = count_y = 0
    node = mobj.touching
    while node != NONE:
        index, node = follow_node(world, node)
        sector, fixed_part = world.sectors[index], world.sector_defs[index]
        x, y = quotient(sector.carry_x << 16, CARRYFACTOR), quotient(sector.carry_y << 16, CARRYFACTOR)
        if mobj.player != NONE:
            x += fixed_part.old_ride_x if world.rules.rides_have_old_speeds else fixed_part.ride_x
            y += fixed_part.old_ride_y if world.rules.rides_have_old_speeds else fixed_part.ride_y
        if _is_carried(world, mobj, index):
            sum_x, sum_y, count_x, count_y = sum_x + x, sum_y + y, count_x + (x != 0), count_y + (y != 0)
    if world.rules.carries_add_up and mobj.player == NONE:
        return sum_x, sum_y
    return quotient(sum_x, count_x), quotient(sum_y, count_y)


@inlined
def lasting_part_of(carry: int) -> int:
    """Gives what joins the momentum. A slow carry leaves none, since the stop rule would wipe it."""
    return fixed_mul(carry, CARRYFACTOR) if abs(carry) > LEAST_LASTING_CARRY else 0


@inlined
def feels_winds_aloft(world: World, mobj: Mobj) -> bool:
    return mobj.player != NONE and world.rules.allow_pushers


@inlined
def feels_points_alive_or_playing(world: World, mobj: Mobj) -> bool:
    if not (world.rules.allow_pushers and world.rules.point_pushers_move_monsters):
        return world.rules.allow_pushers and mobj.player != NONE
    if mobj.flags & MF_NOBLOCKMAP or mobj.intflags & MIF_FLY:
        return False
    return mobj.flags & MF_SHOOTABLE != 0 or is_sentient(world, mobj)


@inlined
def linear_strength(world: World, pusher: PointPusher, dx: int, dy: int, linear: int) -> int:
    """ZDoom's point pushers always fall off evenly."""
    return linear
