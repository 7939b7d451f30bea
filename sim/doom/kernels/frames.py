"""A mobj's timer. It runs down by one at the end of each of its turns, so it is kept as the tic when it is due."""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel
from ..state import Mobj, World
from .chance import Purpose, roll
from .waking import next_turn_tic, stir


@kernel
def set_frame(world: World, mobj: Mobj, frame: int) -> None:
    """Starts a frame without doing its action. NONE is a frame in which nothing ever happens."""
    tics = 0 if frame == NONE else world.frames[frame].tics
    mobj.frame, mobj.is_idle = frame, False
    mobj.due = next_turn_tic(world, mobj) + tics - 1 if tics > 0 else NEVER
    stir(world, mobj)


@kernel
def set_dying_frame(world: World, mobj: Mobj, frame: int, is_hasty: bool) -> None:
    set_frame(world, mobj, frame)
    if is_hasty and mobj.due != NEVER:
        mobj.due = max(mobj.due - (roll(world, mobj, Purpose.HASTY_DEATH) & 3), next_turn_tic(world, mobj))


@kernel
def go_idle(world: World, mobj: Mobj) -> None:
    """Idle frames need no timer: which one a mobj is in follows from when they began."""
    set_frame(world, mobj, NONE)
    mobj.is_idle, mobj.idle_since = True, next_turn_tic(world, mobj)


@inlined
def is_in_first_idle_frame(world: World, mobj: Mobj) -> bool:
    kind = world.kinds[mobj.kind]
    return mobj.is_idle and (next_turn_tic(world, mobj) - mobj.idle_since) % kind.idle_tics < kind.first_idle_tics
