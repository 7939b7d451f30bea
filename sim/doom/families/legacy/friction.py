"""Legacy's P_GetFriction, where ordinary floor competes with ice, and its friction in water."""

from ....batch.values import NONE
from ....jit.compiler import inlined, usual
from ...fixed import ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ...play.fixed_math import axis_speed
from ...play.map.touching import follow_node
from ...play.movement.floors import has_stored_friction, is_on_floor_of
from ...play.movement.friction import SLIPPING_SPEED, floor_friction
from ...state.flags import MF_MISSILE, MF_NOGRAVITY, MF_SKULLFLY, MIF_FALLEN, MIF_FALLING, MIF_UNDERWATER
from ...state.mobj import Mobj
from ...state.world import World
from ..shared.jumping import has_footing
from .water import FRICTION_UNDERWATER

WATER_FRICTION, WATER_MOVE_FACTOR = 0xE10A, 2017  # The floor under Boom's deep water has these.

floor_friction_as_in_boom = usual(floor_friction)


@inlined
def _friction_of(world: World, index: int) -> tuple[int, int]:
    sector = world.sectors[index]
    if world.sector_defs[index].has_water and not sector.has_friction and world.rules.water_has_friction:
        return WATER_FRICTION, WATER_MOVE_FACTOR
    return sector.friction, sector.move_factor


@inlined
def lowest_friction_of_all(world: World, mobj: Mobj) -> tuple[int, int]:
    """Ordinary sectors count too, so a toe on ordinary floor cancels ice."""
    friction, move_factor, is_found = ORIG_FRICTION, ORIG_FRICTION_FACTOR, False
    node = NONE if mobj.flags & MF_NOGRAVITY else mobj.touching
    while node != NONE:
        index, node = follow_node(world, node)
        its_friction, its_move_factor = _friction_of(world, index)
        if is_on_floor_of(world, mobj, index) and (its_friction < friction or not is_found):
            friction, move_factor, is_found = its_friction, its_move_factor, True
    return friction, move_factor


@inlined
def friction_of_model(world: World, mobj: Mobj) -> tuple[int, int]:
    """The option friction_model decides whether the floor is looked at."""
    if world.rules.friction_is_looked_up:
        return lowest_friction_of_all(world, mobj)
    return ORIG_FRICTION, ORIG_FRICTION_FACTOR


@inlined
def stores_at_any_floor(world: World, mobj: Mobj, index: int) -> bool:
    """Legacy's T_Friction asks only that the player be on some floor."""
    return mobj.z == mobj.floorz and world.sectors[index].has_friction and world.sectors[index].has_friction_bit


@inlined
def has_no_friction_out_of_water(world: World, mobj: Mobj) -> bool:
    return mobj.flags & (MF_MISSILE | MF_SKULLFLY) != 0 or not (has_footing(mobj) or mobj.intflags & MIF_UNDERWATER)


@inlined
def is_slipping_off_floor(world: World, mobj: Mobj) -> bool:
    is_limp = mobj.intflags & (MIF_FALLEN | MIF_FALLING) != 0
    return is_limp and axis_speed(mobj) > SLIPPING_SPEED and mobj.z != mobj.floorz


@inlined
def friction_of_water_or_floor(world: World, mobj: Mobj, has_moved: bool) -> int:
    """Legacy's P_XYFriction."""
    if mobj.intflags & MIF_UNDERWATER:
        return FRICTION_UNDERWATER
    if mobj.z > mobj.floorz:
        return ORIG_FRICTION
    if has_stored_friction(world, mobj):
        return floor_friction_as_in_boom(world, mobj, has_moved)
    return friction_of_model(world, mobj)[0]
