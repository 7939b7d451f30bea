"""Ceilings and crushers: the engine's p_ceilng.c."""

from ....jit.compiler import inlined, kernel
from ...fixed import FRACUNIT
from ...state.specials import DOWN, IN_STASIS, UP, Effect, LineType, LiveWorld, Mover
from .movers import change_and_end, plan_change, start_mover
from .planes import Result, move_plane
from .searches import goal_height

CRAWLING_SPEED = FRACUNIT // 8


@kernel
def start_ceiling(world: LiveWorld, sector: int, kind: LineType, front: int) -> None:
    """Doom's EV_DoCeiling, and Boom's EV_DoGenCeiling and EV_DoGenCrusher, for one sector."""
    effect = Effect.CRUSHER.value if kind.effect == Effect.CRUSHER else Effect.CEILING.value
    ceiling = start_mover(world, effect, sector, kind, goal_height(world, sector, kind, front))
    ceiling.tag = world.sector_defs[sector].tag
    plan_change(world, ceiling, kind, front)
    if kind.effect == Effect.CRUSHER:
        ceiling.high = world.sectors[sector].ceiling


@inlined
def is_ceiling(mover: Mover) -> bool:
    return mover.effect == Effect.CEILING or mover.effect == Effect.CRUSHER


@kernel
def stop_ceilings(world: LiveWorld, tag: int) -> bool:
    """Doom's EV_CeilingCrushStop. Says whether any was running."""
    has_acted = False
    for mover in world.movers:
        if is_ceiling(mover) and mover.tag == tag and mover.direction != IN_STASIS:
            has_acted, mover.old_direction, mover.direction = True, mover.direction, IN_STASIS
    return has_acted


@kernel
def wake_ceilings(world: LiveWorld, tag: int) -> bool:
    """Doom's P_ActivateInStasisCeiling. Says whether any was stopped."""
    has_acted = False
    for mover in world.movers:
        if is_ceiling(mover) and mover.tag == tag and mover.direction == IN_STASIS:
            has_acted, mover.direction = True, mover.old_direction
    return has_acted


@inlined
def run_ceiling(world: LiveWorld, ceiling: Mover) -> None:
    """Doom's T_MoveCeiling."""
    if ceiling.direction == IN_STASIS:
        return
    is_rising = ceiling.direction == UP
    result = move_plane(world, ceiling, False, ceiling.direction, ceiling.high if is_rising else ceiling.low)
    if result == Result.BLOCKED and ceiling.slows:
        ceiling.speed = CRAWLING_SPEED
    elif result == Result.ARRIVED and ceiling.effect == Effect.CRUSHER:
        ceiling.direction, ceiling.speed = DOWN if is_rising else UP, ceiling.full_speed
    elif result == Result.ARRIVED:
        change_and_end(world, ceiling)
