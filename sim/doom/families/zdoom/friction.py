"""ZDoom's P_GetFriction. A floor's friction is its own, if that is switched on, or else that of its terrain."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...fixed import ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ...play.fixed_math import axis_speed
from ...play.map.slide import is_fast_on_ice
from ...play.map.touching import follow_node
from ...play.movement.floors import is_on_floor_of
from ...play.movement.friction import SLIPPING_SPEED
from ...state.flags import MF_CORPSE, MF_MISSILE, MF_NOGRAVITY, MF_SKULLFLY, MIF_FLY, MIF_UNDERWATER
from ...state.mobj import Mobj
from ...state.world import World
from ..shared.flight import FRICTION_FLY
from ..shared.jumping import has_footing


@inlined
def _friction_of(world: World, index: int) -> tuple[bool, int, int]:
    """Says whether the sector has a friction, and gives that with its move factor."""
    sector, fixed_part = world.sectors[index], world.sector_defs[index]
    if sector.has_friction:
        return True, sector.friction, sector.move_factor
    if fixed_part.has_terrain:
        return True, fixed_part.terrain_friction, fixed_part.terrain_move_factor
    return False, ORIG_FRICTION, ORIG_FRICTION_FACTOR


@kernel
def friction_of_air_water_or_terrain(world: World, mobj: Mobj) -> tuple[int, int]:
    friction, move_factor = ORIG_FRICTION, ORIG_FRICTION_FACTOR
    if mobj.intflags & MIF_FLY:
        return FRICTION_FLY, world.rules.base_move_factor
    if mobj.flags & MF_NOGRAVITY:
        return friction, move_factor
    if mobj.intflags & MIF_UNDERWATER:
        _, friction, move_factor = _friction_of(world, mobj.sector)
        return friction, move_factor >> 1
    node = mobj.touching if world.rules.variable_friction else NONE
    while node != NONE:
        index, node = follow_node(world, node)
        has_one, its_friction, its_move_factor = _friction_of(world, index)
        if has_one and is_on_floor_of(world, mobj, index) and (friction == ORIG_FRICTION or its_friction < friction):
            friction, move_factor = its_friction, its_move_factor
    return friction, move_factor


@inlined
def is_fast_on_any_ice(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """A flyer that skims the floor counts as being on ice."""
    return world.rules.variable_friction and is_fast_on_ice(world, mobj, dx, dy)


@inlined
def has_no_friction_in_open_air(world: World, mobj: Mobj) -> bool:
    if mobj.flags & (MF_MISSILE | MF_SKULLFLY):
        return True
    return not (has_footing(mobj) or mobj.intflags & (MIF_FLY | MIF_UNDERWATER))


@inlined
def is_slipping_off_drop(world: World, mobj: Mobj) -> bool:
    overhangs = mobj.floorz > world.sectors[mobj.sector].floor and mobj.dropoffz != mobj.floorz
    return mobj.flags & MF_CORPSE != 0 and overhangs and axis_speed(mobj) > SLIPPING_SPEED
