"""What the floor under a mobj does to friction and thrust.

The pair (NORMAL_FRICTION, NORMAL_MOVE_FACTOR) stands for ordinary floor, whatever the rules' base values are.
"""

from ...batch.values import NONE
from ...jit.compiler import inlined, part
from ...jit.primitives import i32
from ..fixed import NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ..level.records import Sector
from ..state import Mobj, World
from .arithmetic import approx
from .linking import touched_sectors

FIRST_GEAR_SPEED = 15000  # thrust in mud doubles above this, above twice this, and above four times this


@inlined
def floors_vary(world: World) -> bool:
    return world.rules.variable_friction and not world.rules.friction_is_suspended


@inlined
def _is_special_floor(world: World, sector: Sector) -> bool:
    return sector.has_friction or (sector.has_old_friction and world.rules.old_sector_types_have_friction)


@inlined
def is_on_floor_of(mobj: Mobj, sector: Sector) -> bool:
    """Or in its deep water."""
    return mobj.z <= sector.floor or (sector.has_water and mobj.z <= sector.surface)


@part
def look_up_surface(world: World, mobj: Mobj) -> tuple[int, int]:
    """The friction and move factor from the touched sectors [P_GetFriction]. The least friction wins."""
    friction, move_factor = NORMAL_FRICTION, NORMAL_MOVE_FACTOR
    if world.setup.has_friction and world.rules.friction_is_looked_up and floors_vary(world) and not mobj.is_weightless:
        touched = touched_sectors(world, mobj)
        for position in range(len(touched) - 1, -1, -1):
            sector = world.sectors[touched[position]]
            wins = friction == NORMAL_FRICTION or sector.friction < friction
            if is_on_floor_of(mobj, sector) and wins and _is_special_floor(world, sector):
                friction, move_factor = sector.friction, sector.move_factor
    return friction, move_factor


@inlined
def look_up_friction(world: World, mobj: Mobj) -> int:
    friction, _ = look_up_surface(world, mobj)
    return friction


@part
def surface_to_store(world: World, mobj: Mobj, friction: int, move_factor: int) -> tuple[int, int]:
    """What friction lines make of a player's stored pair [T_Friction]."""
    if floors_vary(world):
        for index in touched_sectors(world, mobj):
            sector = world.sectors[index]
            wins = friction == NORMAL_FRICTION or sector.friction < friction
            if mobj.z <= sector.floor and wins and _is_special_floor(world, sector):
                friction, move_factor = sector.friction, sector.move_factor
    return friction, move_factor


@inlined
def stores_friction(world: World, mobj: Mobj) -> bool:
    return world.rules.players_store_friction and mobj.player != NONE


@inlined
def use_up_stored_surface(world: World, mobj: Mobj) -> tuple[int, int]:
    """For thrust. The move factor serves only once."""
    if not floors_vary(world):
        return NORMAL_FRICTION, NORMAL_MOVE_FACTOR
    move_factor = NORMAL_MOVE_FACTOR if mobj.stored_friction == NORMAL_FRICTION else mobj.stored_move_factor
    mobj.stored_move_factor = NORMAL_MOVE_FACTOR
    return mobj.stored_friction, move_factor


@inlined
def is_slow_to_start(world: World, friction: int, move_factor: int) -> bool:
    return friction < NORMAL_FRICTION and move_factor < world.rules.slow_start_below


@inlined
def boosted(world: World, mobj: Mobj, friction: int, move_factor: int) -> int:
    """The move factor, after mud's slow start."""
    if not is_slow_to_start(world, friction, move_factor):
        return move_factor
    speed = i32(approx(mobj.momx, mobj.momy))
    gear = int(speed > FIRST_GEAR_SPEED) + int(speed > 2 * FIRST_GEAR_SPEED) + int(speed > 4 * FIRST_GEAR_SPEED)
    return move_factor << gear


@inlined
def effective_friction(world: World, friction: int) -> int:
    return world.rules.base_friction if friction == NORMAL_FRICTION else friction


@inlined
def effective_move_factor(world: World, friction: int, move_factor: int) -> int:
    is_ordinary = friction == NORMAL_FRICTION and move_factor == NORMAL_MOVE_FACTOR
    return world.rules.base_move_factor if is_ordinary else move_factor


@inlined
def grip(world: World, mobj: Mobj, friction: int, move_factor: int) -> int:
    """What a command is multiplied by on this surface."""
    return boosted(world, mobj, friction, effective_move_factor(world, friction, move_factor))
