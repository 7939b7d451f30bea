"""Legacy's P_MoveActor. Monsters walk partly by momentum, and back-pedal from a ledge when nothing else will do."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import fixed_mul, quotient, single
from ...fixed import ORIG_FRICTION, ORIG_FRICTION_FACTOR
from ...play.fixed_math import approx_distance, fixed_div, has_xy_momentum, wrapped
from ...play.map.try_move import check_position, try_move
from ...play.monsters.move import finish_step, meet_refusal, step_vector
from ...play.monsters.new_chase_dir import do_new_chase_dir
from ...play.movement.floors import with_mud_boost
from ...play.spawn import info_of
from ...state.mobj import Mobj
from ...state.world import World
from .friction import friction_of_model

STRIDE_AS_MOMENTUM = 3 / 64
BACK_PEDAL = 34747  # This is the fraction of its speed at which a monster backs off.
BACK_PEDAL_FRICTION = 0xA000

do_new_chase_dir_as_in_mbf = usual(do_new_chase_dir)


@inlined
def _gait(world: World, mobj: Mobj, friction: int, dx: int, dy: int) -> tuple[float, float, bool]:
    """Gives the floor's move factor, the share of a step that becomes momentum, and whether any is left."""
    gains_momentum = world.rules.walkers_gain_momentum
    fraction = STRIDE_AS_MOMENTUM if gains_momentum else 0.0
    if friction == ORIG_FRICTION:
        return 1.0, fraction, True
    if friction < ORIG_FRICTION:
        return 0.64 if gains_momentum else 0.5, fraction, True
    if not check_position(world, mobj, wrapped(world, mobj.x + dx), wrapped(world, mobj.y + dy)):
        return 1.0, 0.0, True
    return (0.62, fraction, True) if gains_momentum else (1.0, 0.25, False)


@inlined
def _stride(world: World, mobj: Mobj, direction: int, speed: int) -> int:
    """Gives the walker its momentum, and says how long a step is left."""
    friction, move_factor = friction_of_model(world, mobj)
    dx, dy = step_vector(direction, speed)
    weight, fraction, strides = _gait(world, mobj, friction, dx, dy)
    excess = single((with_mud_boost(world, mobj, friction, move_factor) - ORIG_FRICTION_FACTOR) * single(weight))
    ease = single(excess + ORIG_FRICTION_FACTOR) / ORIG_FRICTION_FACTOR
    stride = int(single(speed * ease)) if strides else 0
    if fraction == 0:
        return stride if stride != 0 else 1
    if has_xy_momentum(mobj):
        stride = quotient(stride, 2)
    mobj.momx += int(single(single(dx) * single(fraction * ease)))
    mobj.momy += int(single(single(dy) * single(fraction * ease)))
    return stride


@inlined
def step_with_momentum(world: World, mobj: Mobj, direction: int) -> bool:
    rules, probe = world.rules, world.scratch.probe
    speed, momx, momy = info_of(world, mobj).speed, mobj.momx, mobj.momy
    feels_floor = rules.model_has_walking_friction if rules.walkers_follow_model else rules.walkers_feel_friction
    if feels_floor and mobj.z <= mobj.floorz:
        speed = _stride(world, mobj, direction, speed)
    dx, dy = step_vector(direction, speed)
    probe.dropoffline = NONE
    if try_move(world, mobj, dx, dy, True):
        finish_step(world, mobj)
        return True
    mobj.momx, mobj.momy = momx, momy
    if probe.dropoffline != NONE:
        world.scratch.ledge_line = probe.dropoffline
    return meet_refusal(world, mobj)


@kernel
def _back_pedal(world: World, mobj: Mobj, index: int) -> None:
    line = world.level.lines[index]
    if mobj.sector != line.front and mobj.sector != line.back:
        mobj.momx = mobj.momy = 0
        return
    dx, dy = (line.dy, -line.dx) if mobj.sector == line.front else (-line.dy, line.dx)
    excess = fixed_div(approx_distance(dx, dy), info_of(world, mobj).speed * BACK_PEDAL)
    if excess > 1:
        dx, dy = fixed_div(dx, excess), fixed_div(dy, excess)
    if not try_move(world, mobj, dx, dy, False):
        mobj.momx = fixed_mul(mobj.momx, BACK_PEDAL_FRICTION)
        mobj.momy = fixed_mul(mobj.momx, BACK_PEDAL_FRICTION)  # Legacy 1.48 computes momy from momx here, by mistake.


@inlined
def new_direction_or_back_pedal(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """Legacy's P_NewChaseDir."""
    world.scratch.ledge_line = NONE
    if do_new_chase_dir_as_in_mbf(world, mobj, dx, dy):
        return True
    if world.rules.walkers_gain_momentum and world.scratch.ledge_line != NONE:
        _back_pedal(world, mobj, world.scratch.ledge_line)
    return False
