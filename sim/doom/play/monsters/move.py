"""A monster's step: Doom's P_Move, with MBF's monster friction.

A step is one tested move. It gives no momentum, except on MBF's ice.
"""

from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import fixed_mul, quotient
from ...fixed import FRACUNIT, ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ...observe.tallies import note_drive
from ...observe.unknowns import bump_unknown_lines, has_unknowns
from ...state.flags import MF_FLOAT, MF_INFLOAT
from ...state.mobj import Mobj
from ...state.world import World
from ..map.position import displace_thing, set_thing_position
from ..map.try_move import try_move
from ..movement.floors import get_friction, with_mud_boost
from ..spawn import info_of

DI_EAST, DI_NORTHEAST, DI_NORTH, DI_NORTHWEST, DI_WEST, DI_SOUTHWEST, DI_SOUTH, DI_SOUTHEAST, DI_NODIR = range(9)
DIAGONAL = 47000


def unit_steps(diagonal: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Gives the engine's xspeed and yspeed: a step in each direction, anticlockwise from east."""
    east = (FRACUNIT, diagonal, 0, -diagonal, -FRACUNIT, -diagonal, 0, diagonal)
    return east, east[-2:] + east[:-2]


XSPEED, YSPEED = unit_steps(DIAGONAL)


@part
def step_vector(direction: int, speed: int) -> tuple[int, int]:
    return speed * XSPEED[direction], speed * YSPEED[direction]


@inlined
def speed_in_mud(speed: int, move_factor: int) -> int:
    """MBF's mud takes half as much from a monster's speed as from a player's thrust."""
    eased_factor = ORIG_FRICTION_FACTOR - quotient(ORIG_FRICTION_FACTOR - move_factor, 2)
    return quotient(eased_factor * speed, ORIG_FRICTION_FACTOR)


@inlined
def gain_momentum_on_ice(mobj: Mobj, dx: int, dy: int, move_factor: int) -> None:
    """On MBF's ice a step is taken back, and becomes momentum."""
    mobj.momx += fixed_mul(dx, 8 * move_factor)
    mobj.momy += fixed_mul(dy, 8 * move_factor)


@part
def use_touched_lines(world: World, mobj: Mobj) -> bool:
    """A blocked monster tries to use the special lines that it touched. Says whether its step counts as made."""
    if has_unknowns(world):
        bump_unknown_lines(world, mobj)
    return False


@part
def adjust_height(world: World, floater: Mobj, z: int) -> bool:
    floater.z = z
    return True


@kernel
def meet_refusal(world: World, mobj: Mobj) -> bool:
    """Follows a refused step. Says whether the step counts as made."""
    probe = world.scratch.probe
    if mobj.flags & MF_FLOAT and probe.floatok:
        climb = world.rules.float_speed if mobj.z < probe.floorz else -world.rules.float_speed
        if adjust_height(world, mobj, mobj.z + climb):
            mobj.flags |= MF_INFLOAT
            return True
    if probe.numspechit == 0:
        return False
    mobj.movedir = DI_NODIR
    return use_touched_lines(world, mobj)


@inlined
def finish_step(world: World, mobj: Mobj) -> None:
    mobj.flags &= ~MF_INFLOAT
    note_drive(world, mobj)
    if not (mobj.flags & MF_FLOAT or world.rules.steps_keep_height or world.scratch.probe.felldown):
        mobj.z = mobj.floorz


@part
def monster_move(world: World, mobj: Mobj, direction: int) -> bool:
    """P_Move. The option monster_friction sets the rule `walkers_feel_friction`."""
    friction, move_factor = ORIG_FRICTION, ORIG_FRICTION_FACTOR
    if world.rules.walkers_feel_friction:
        friction, move_factor = get_friction(world, mobj)
    speed = info_of(world, mobj).speed
    if friction < ORIG_FRICTION:
        speed = max(speed_in_mud(speed, with_mud_boost(world, mobj, friction, move_factor)), 1)
    dx, dy = step_vector(direction, speed)

    x, y, floorz, ceilingz, dropoffz = mobj.x, mobj.y, mobj.floorz, mobj.ceilingz, mobj.dropoffz
    if not try_move(world, mobj, dx, dy, True):
        return meet_refusal(world, mobj)
    if friction > ORIG_FRICTION:
        gain_momentum_on_ice(mobj, dx, dy, move_factor)
        if world.rules.ice_steps_are_half_undone:
            displace_thing(world, mobj, x, y)
        else:
            mobj.floorz, mobj.ceilingz, mobj.dropoffz = floorz, ceilingz, dropoffz
            set_thing_position(world, mobj, x, y)
    finish_step(world, mobj)
    return True


@kernel
def step_in_direction(world: World, mobj: Mobj, direction: int) -> bool:
    return direction != DI_NODIR and monster_move(world, mobj, direction)
