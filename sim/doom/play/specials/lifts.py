"""Lifts, perpetual lifts, raises and toggles: the engine's p_plats.c."""

from ....jit.compiler import inlined, kernel
from ...state.specials import DOWN, IN_STASIS, UP, WAITING, Effect, Lift, LineType, LiveWorld, Mover
from ..random import Pr, random_for
from .movers import Activation, end_mover, front_of, plan_change, start_mover
from .planes import Result, move_plane
from .searches import goal_height, highest_floor


@kernel
def start_lift(world: LiveWorld, sector: int, kind: LineType, activation: Activation) -> None:
    """Doom's EV_DoPlat and Boom's EV_DoGenLift, for one sector."""
    floor, front = world.sectors[sector].floor, front_of(world, activation)
    goal = goal_height(world, sector, kind, front)
    lift = start_mover(world, Effect.LIFT.value, sector, kind, floor)
    lift.tag = activation.tag
    if kind.kind == Lift.RAISE:
        lift.high = goal
        plan_change(world, lift, kind, front)
    else:
        lift.low = goal if kind.kind == Lift.TOGGLE else min(goal, floor)
    if kind.kind == Lift.PERPETUAL:
        lift.high = max(highest_floor(world, sector), floor)
        lift.direction = DOWN if random_for(world, sector, Pr.genlift if kind.is_generalised else Pr.plats) & 1 else UP


@kernel
def stop_lifts(world: LiveWorld, tag: int) -> None:
    """Doom's EV_StopPlat."""
    for lift in world.movers:
        if lift.effect == Effect.LIFT and lift.tag == tag and lift.direction != IN_STASIS:
            lift.old_direction, lift.direction = lift.direction, IN_STASIS


@kernel
def wake_lifts(world: LiveWorld, tag: int) -> None:
    """Doom's P_ActivateInStasis."""
    for lift in world.movers:
        if lift.effect == Effect.LIFT and lift.tag == tag and lift.direction == IN_STASIS:
            lift.direction = -lift.old_direction if lift.kind == Lift.TOGGLE else lift.old_direction


@inlined
def _arrive(world: LiveWorld, lift: Mover) -> None:
    if lift.kind == Lift.TOGGLE:
        lift.old_direction, lift.direction = lift.direction, IN_STASIS
    elif lift.direction == UP and lift.kind != Lift.PERPETUAL:
        end_mover(world, lift)
    elif lift.kind == Lift.RAISE and not world.rules.planes_move_as_in_doom:
        end_mover(world, lift)  # It has bounced off something. In Doom it would now wait for ever.
    else:
        lift.direction, lift.count = WAITING, lift.wait


@inlined
def run_lift(world: LiveWorld, lift: Mover) -> None:
    """Doom's T_PlatRaise."""
    if lift.direction == WAITING:
        lift.count -= 1
        if lift.count == 0:
            lift.direction = UP if world.sectors[lift.sector].floor == lift.low else DOWN
    elif lift.direction != IN_STASIS:
        result = move_plane(world, lift, True, lift.direction, lift.high if lift.direction == UP else lift.low)
        if result == Result.ARRIVED:
            _arrive(world, lift)
        elif result == Result.BLOCKED and not lift.crushes:
            lift.direction = DOWN
