"""Running a mobj's timer for many tics at once, through states that do nothing."""

from ...batch.values import NEVER
from ...jit.compiler import inlined, kernel
from ..play.thinkers import next_turn_tic
from ..state.caches import Cache
from ..state.info import FOR_EVER
from ..state.mobj import Mobj
from ..state.world import World


@inlined
def has_endless_timer(world: World, mobj: Mobj) -> bool:
    """Says whether the timer is stopped, or only goes round an animation."""
    return mobj.tics == FOR_EVER or (mobj.tics > 0 and world.states[mobj.state].cycle_tics > 0)


@inlined
def quiet_tics(world: World, mobj: Mobj) -> int:
    """Gives how many turns the mobj can take before the one in which its timer does something."""
    if mobj.tics <= 0:
        return NEVER if mobj.tics == FOR_EVER else 0
    return min(mobj.tics - 1 + world.states[world.states[mobj.state].nextstate].quiet_tics, NEVER)


@kernel
def run_timer(world: World, mobj: Mobj, tics: int) -> None:
    """`tics` must be no more than `quiet_tics`."""
    while 0 < mobj.tics <= tics:
        tics -= mobj.tics
        mobj.state = world.states[mobj.state].nextstate
        state = world.states[mobj.state]
        mobj.tics = state.tics
        if 0 < state.cycle_tics <= tics:
            tics %= state.cycle_tics
    if mobj.tics != FOR_EVER:
        mobj.tics -= tics


@inlined
def stop_timer(world: World, mobj: Mobj, cache: Cache) -> None:
    """Follows the turn of a mobj whose timer is endless."""
    cache.has_stopped_timer, cache.timer_tic = True, world.tic + 1


@inlined
def restart_timer(world: World, mobj: Mobj, cache: Cache) -> None:
    if cache.has_stopped_timer:
        cache.has_stopped_timer = False
        run_timer(world, mobj, next_turn_tic(world, mobj) - cache.timer_tic)
