"""Monsters that walk partly by momentum, and back-pedal from a ledge when nothing else will do."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import mul, quotient, single
from ...fixed import NORMAL_FRICTION, NORMAL_MOVE_FACTOR
from ...state import Mobj, World
from ..arithmetic import approx, div, has_horizontal_momentum, wrapped
from ..blocks import touched_lines
from ..bumping import first_blocker
from ..collision import begin_probe, passes_line, try_move
from ..steering import head_along
from ..surfaces import boosted
from ..walking import along, finish_step, meet_refusal
from .wading import surface_of_model

STRIDE_AS_MOMENTUM = 3 / 64
BACK_PEDAL = 34747  # of a monster's speed
BACK_PEDAL_FRICTION = 0xA000

head_along_as_usual = usual(head_along)


@kernel
def _is_clear(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """Of things and lines, whatever the heights."""
    x, y = wrapped(world, mobj.x + dx), wrapped(world, mobj.y + dy)
    begin_probe(world, mobj, x, y)
    if first_blocker(world, mobj, x, y) != NONE:
        return False
    for index in touched_lines(world, x, y, mobj.radius):
        if not passes_line(world, mobj, index, x, y):
            return False
    return True


@inlined
def _gait(world: World, mobj: Mobj, friction: int, dx: int, dy: int) -> tuple[float, float, bool]:
    """How much of the floor's move factor tells, the share of a step that becomes momentum, and whether any is left."""
    has_momentum = world.rules.walkers_gain_momentum
    share = STRIDE_AS_MOMENTUM if has_momentum else 0.0
    if friction == NORMAL_FRICTION:
        return 1.0, share, True
    if friction < NORMAL_FRICTION:
        return 0.64 if has_momentum else 0.5, share, True
    if not _is_clear(world, mobj, dx, dy):
        return 1.0, 0.0, True
    return (0.62, share, True) if has_momentum else (1.0, 0.25, False)


@inlined
def _stride(world: World, mobj: Mobj, direction: int, speed: int) -> int:
    """Gives the walker its momentum, and says how long a step is left."""
    friction, move_factor = surface_of_model(world, mobj)
    dx, dy = along(direction, speed)
    weight, share, strides = _gait(world, mobj, friction, dx, dy)
    excess = single((boosted(world, mobj, friction, move_factor) - NORMAL_MOVE_FACTOR) * single(weight))
    ease = single(excess + NORMAL_MOVE_FACTOR) / NORMAL_MOVE_FACTOR
    stride = int(single(speed * ease)) if strides else 0
    if share == 0:
        return stride if stride != 0 else 1
    if has_horizontal_momentum(mobj):
        stride = quotient(stride, 2)
    mobj.momx += int(single(single(dx) * single(share * ease)))
    mobj.momy += int(single(single(dy) * single(share * ease)))
    return stride


@inlined
def step_with_momentum(world: World, mobj: Mobj, direction: int) -> bool:
    rules, probe = world.rules, world.scratch.probe
    speed, momx, momy = world.kinds[mobj.kind].speed, mobj.momx, mobj.momy
    feels_floor = rules.model_has_walking_friction if rules.walkers_follow_model else rules.walkers_feel_friction
    if feels_floor and mobj.z <= mobj.floorz:
        speed = _stride(world, mobj, direction, speed)
    dx, dy = along(direction, speed)
    probe.drop_line = NONE
    if try_move(world, mobj, dx, dy, True):
        finish_step(world, mobj)
        return True
    mobj.momx, mobj.momy = momx, momy
    if probe.drop_line != NONE:
        world.scratch.ledge_line = probe.drop_line
    return meet_refusal(world, mobj)


@kernel
def _back_pedal(world: World, mobj: Mobj, index: int) -> None:
    line = world.level.lines[index]
    if mobj.sector != line.front and mobj.sector != line.back:
        mobj.momx = mobj.momy = 0
        return
    dx, dy = (line.dy, -line.dx) if mobj.sector == line.front else (-line.dy, line.dx)
    excess = div(approx(dx, dy), world.kinds[mobj.kind].speed * BACK_PEDAL)
    if excess > 1:
        dx, dy = div(dx, excess), div(dy, excess)
    if not try_move(world, mobj, dx, dy, False):
        mobj.momx = mul(mobj.momx, BACK_PEDAL_FRICTION)
        mobj.momy = mul(mobj.momx, BACK_PEDAL_FRICTION)  # the engine's slip


@inlined
def head_along_or_back_pedal(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    world.scratch.ledge_line = NONE
    if head_along_as_usual(world, mobj, dx, dy):
        return True
    if world.rules.walkers_gain_momentum and world.scratch.ledge_line != NONE:
        _back_pedal(world, mobj, world.scratch.ledge_line)
    return False
