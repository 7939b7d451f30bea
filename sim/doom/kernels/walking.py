"""A monster's step [P_Move]. It is one tested move, with no momentum unless the floor is ice."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import mul, quotient
from ..fixed import FRACUNIT, NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ..state import Mobj, World
from .collision import passed_lines, try_move
from .linking import put_at
from .neighbours import show_position
from .solitude import note_travel
from .surfaces import boosted, look_up_surface
from .tally import note_unsimulated
from .waking import stir
from .wounds import end_charge, hit_damage, wound

NO_DIRECTION = 8
DIAGONAL = 47000


def unit_steps(diagonal: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The x and the y of a step in each direction, anticlockwise from east."""
    east = (FRACUNIT, diagonal, 0, -diagonal, -FRACUNIT, -diagonal, 0, diagonal)
    return east, east[-2:] + east[:-2]


STEP_X, STEP_Y = unit_steps(DIAGONAL)


@inlined
def speed_in_mud(speed: int, move_factor: int) -> int:
    eased_factor = NORMAL_MOVE_FACTOR - quotient(NORMAL_MOVE_FACTOR - move_factor, 2)
    return quotient(eased_factor * speed, NORMAL_MOVE_FACTOR)


@kernel
def _note_special_lines(world: World, mobj: Mobj) -> None:
    """A blocked monster tries to use every special line that it touched, and loses its direction over it."""
    for index in passed_lines(world):
        line = world.level.lines[index]
        if line.special != 0:
            mobj.direction = NO_DIRECTION
        if line.monsters_open:
            note_unsimulated(mobj, line.special)


@part
def adjust_height(world: World, floater: Mobj, z: int) -> bool:
    floater.z = z
    return True


@kernel
def meet_refusal(world: World, mobj: Mobj) -> bool:
    probe = world.scratch.probe
    if probe.is_struck and mobj.is_charging:
        wound(world, world.mobjs[probe.blocker], hit_damage(world, mobj), mobj.index, mobj.index)
        end_charge(world, mobj)
    elif mobj.floats and probe.fits:
        climb = world.rules.float_speed if mobj.z < probe.floor else -world.rules.float_speed
        if adjust_height(world, mobj, mobj.z + climb):
            mobj.is_adjusting = True
            return True
    _note_special_lines(world, mobj)
    return False


@inlined
def finish_step(world: World, mobj: Mobj) -> None:
    mobj.is_adjusting, mobj.is_driven = False, True
    if not (mobj.floats or world.rules.steps_keep_height):
        mobj.z = mobj.floorz


@part
def along(direction: int, speed: int) -> tuple[int, int]:
    return speed * STEP_X[direction], speed * STEP_Y[direction]


@part
def take_step(world: World, mobj: Mobj, direction: int) -> bool:
    friction, move_factor = NORMAL_FRICTION, NORMAL_MOVE_FACTOR
    if world.rules.walkers_feel_friction:
        friction, move_factor = look_up_surface(world, mobj)
    speed = world.kinds[mobj.kind].speed
    if friction < NORMAL_FRICTION:
        speed = max(speed_in_mud(speed, boosted(world, mobj, friction, move_factor)), 1)
    dx, dy = along(direction, speed)

    x, y, floorz, ceilingz, dropoffz = mobj.x, mobj.y, mobj.floorz, mobj.ceilingz, mobj.dropoffz
    if not try_move(world, mobj, dx, dy, True):
        return meet_refusal(world, mobj)
    if friction > NORMAL_FRICTION:  # the step is taken back, and becomes momentum
        mobj.momx += mul(dx, 8 * move_factor)
        mobj.momy += mul(dy, 8 * move_factor)
        note_travel(world, mobj, dx, dy)
        if world.rules.ice_steps_are_half_undone:
            mobj.x, mobj.y = x, y
            show_position(world, mobj)
            world.widest = max(world.widest, mobj.radius + speed * FRACUNIT)
        else:
            mobj.floorz, mobj.ceilingz, mobj.dropoffz = floorz, ceilingz, dropoffz
            put_at(world, mobj, x, y)
    finish_step(world, mobj)
    return True


@kernel
def step(world: World, mobj: Mobj, direction: int) -> bool:
    if direction == NO_DIRECTION:
        return False
    stir(world, mobj)
    return take_step(world, mobj, direction)


@inlined
def is_floating_to_target(mobj: Mobj) -> bool:
    return mobj.floats and mobj.target != NONE and not mobj.is_charging and not mobj.is_adjusting
