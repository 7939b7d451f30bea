"""What Boom's and MBF's ice and mud do to friction and thrust.

The pair (ORIG_FRICTION, ORIG_FRICTION_FACTOR) stands for ordinary floor, whatever the rules' base values are.
"""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import i32
from ...fixed import ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ...state.flags import MF_NOCLIP, MF_NOGRAVITY
from ...state.mobj import Mobj
from ...state.world import World
from ..fixed_math import approx_distance
from ..hooks import disturb
from ..map.sectors import water_surface
from ..map.touching import follow_node

MORE_FRICTION_MOMENTUM = 15000  # Thrust in mud doubles above this speed, above twice this, and above four times this.


@inlined
def floors_vary(world: World) -> bool:
    return world.rules.variable_friction and not world.rules.friction_is_suspended


@inlined
def _is_ice_or_mud(world: World, index: int) -> bool:
    if world.sectors[index].has_friction:
        return True
    return world.rules.old_sector_types_have_friction and world.sector_defs[index].has_old_friction


@inlined
def is_on_floor_of(world: World, mobj: Mobj, index: int) -> bool:
    """A mobj that is in the sector's deep water counts too."""
    if mobj.z <= world.sectors[index].floor:
        return True
    return world.sector_defs[index].has_water and mobj.z <= water_surface(world, world.sector_defs[index])


@part
def get_friction(world: World, mobj: Mobj) -> tuple[int, int]:
    """MBF's P_GetFriction. Gives the friction and the move factor of the touched sector with the lowest friction."""
    friction, move_factor, node = ORIG_FRICTION, ORIG_FRICTION_FACTOR, mobj.touching
    if (
        node != NONE
        and world.rules.friction_is_looked_up
        and floors_vary(world)
        and not mobj.flags & (MF_NOGRAVITY | MF_NOCLIP)
    ):
        while node != NONE:
            index, node = follow_node(world, node)
            sector = world.sectors[index]
            wins = friction == ORIG_FRICTION or sector.friction < friction
            if _is_ice_or_mud(world, index) and wins and is_on_floor_of(world, mobj, index):
                friction, move_factor = sector.friction, sector.move_factor
    return friction, move_factor


@part
def gives_stored_friction(world: World, mobj: Mobj, index: int) -> bool:
    """Says whether T_Friction acts on a player's mobj that touches this sector."""
    return floors_vary(world) and mobj.z <= world.sectors[index].floor and _is_ice_or_mud(world, index)


@kernel
def friction_to_store(world: World, mobj: Mobj, friction: int, move_factor: int) -> tuple[int, int]:
    """Gives what the friction lines make of a player's stored pair.

    The lowest friction wins, and of two that are equal, the one that the mobj touched first.
    """
    found, found_factor, is_found, node = friction, move_factor, False, mobj.touching
    while node != NONE:
        index, node = follow_node(world, node)
        sector = world.sectors[index]
        if gives_stored_friction(world, mobj, index) and (not is_found or sector.friction <= found):
            found, found_factor, is_found = sector.friction, sector.move_factor, True
    return (found, found_factor) if friction == ORIG_FRICTION or found < friction else (friction, move_factor)


@inlined
def store_friction(world: World) -> None:
    """Boom's T_Friction, for every friction line at once. Only players and their dolls feel ice and mud in Boom."""
    for player in world.players:
        index = player.mobj if world.rules.players_store_friction else NONE
        while index != NONE:
            body = world.mobjs[index]
            friction, move_factor = friction_to_store(world, body, body.friction, body.movefactor)
            if friction != body.friction or move_factor != body.movefactor:
                disturb(world, body)
                body.friction, body.movefactor = friction, move_factor
            index = body.next_doll


@inlined
def has_stored_friction(world: World, mobj: Mobj) -> bool:
    return world.rules.players_store_friction and mobj.player != NONE


@inlined
def use_up_stored_friction(world: World, mobj: Mobj) -> tuple[int, int]:
    """Boom's P_GetMoveFactor reads the stored pair for thrust. The move factor serves only once."""
    if not floors_vary(world):
        return ORIG_FRICTION, ORIG_FRICTION_FACTOR
    move_factor = ORIG_FRICTION_FACTOR if mobj.friction == ORIG_FRICTION else mobj.movefactor
    mobj.movefactor = ORIG_FRICTION_FACTOR
    return mobj.friction, move_factor


@inlined
def has_mud_boost(world: World, friction: int, move_factor: int) -> bool:
    return friction < ORIG_FRICTION and move_factor < world.rules.slow_start_below


@inlined
def with_mud_boost(world: World, mobj: Mobj, friction: int, move_factor: int) -> int:
    """In Boom's mud, the move factor starts low and doubles at each of three speeds."""
    if not has_mud_boost(world, friction, move_factor):
        return move_factor
    speed, least = i32(approx_distance(mobj.momx, mobj.momy)), MORE_FRICTION_MOMENTUM
    return move_factor << (int(speed > least) + int(speed > 2 * least) + int(speed > 4 * least))


@inlined
def effective_friction(world: World, friction: int) -> int:
    return world.rules.base_friction if friction == ORIG_FRICTION else friction


@inlined
def effective_move_factor(world: World, friction: int, move_factor: int) -> int:
    is_ordinary = friction == ORIG_FRICTION and move_factor == ORIG_FRICTION_FACTOR
    return world.rules.base_move_factor if is_ordinary else move_factor


@inlined
def get_move_factor(world: World, mobj: Mobj, friction: int, move_factor: int) -> int:
    """Boom's P_GetMoveFactor. Gives what a command is multiplied by on this floor."""
    return with_mud_boost(world, mobj, friction, effective_move_factor(world, friction, move_factor))
