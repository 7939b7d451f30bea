"""Entering states."""

from ...jit.compiler import forward, inlined, kernel
from ..state.info import FOR_EVER, S_NULL, Action
from ..state.mobj import Mobj
from ..state.world import World
from .hooks import disturb
from .patch_limits import can_act, note_runaway
from .random import Pr, p_random
from .spawn import info_of, remove_mobj

DEEPEST_ACTION = 100  # Unpatched, actions nest about five deep.
MOST_NESTED_ACTIONS = 100_000  # One action may lead to so many others, as a blast in a crowd does.
LONGEST_CHAIN = 1000  # So many states in a row may last no time.


@forward
def call_action(world: World, mobj: Mobj, action: int) -> None:
    """Runs a state's action, which may move, hurt and wake mobjs, and so come back here. See `actions`."""
    ...


@inlined
def enter_action(world: World) -> bool:
    """Says whether one more action may begin. If so, the caller lowers `Scratch.action_depth` when it has ended."""
    scratch = world.scratch
    scratch.nested_actions = 0 if scratch.action_depth == 0 else scratch.nested_actions + 1
    if scratch.action_depth == DEEPEST_ACTION or scratch.nested_actions > MOST_NESTED_ACTIONS:
        note_runaway(world)
    scratch.action_depth += can_act(world)
    return can_act(world)


@inlined
def _was_entered(world: World, state: int, first: int, count: int) -> bool:
    """Says whether a state is among the `count` that follow one another from `first`."""
    for _ in range(count):
        if first == state:
            return True
        first = world.states[first].nextstate
    return False


@kernel
def set_mobj_state(world: World, mobj: Mobj, first: int) -> None:
    """Doom's P_SetMobjState. A chain of states of no tics ends before it would repeat one, as it does from Boom on."""
    disturb(world, mobj)
    number, entered = first, 0
    while not _was_entered(world, number, first, entered):
        mobj.state = number
        if number == S_NULL:
            remove_mobj(world, mobj)
            return
        state = world.states[number]
        mobj.tics = state.tics
        if state.action != Action.NULL and enter_action(world):
            call_action(world, mobj, state.action)
            world.scratch.action_depth -= 1
        if mobj.tics != 0:
            return
        if entered == LONGEST_CHAIN:
            note_runaway(world)
            return
        number, entered = state.nextstate, entered + 1


@kernel
def shorten_tics(world: World, mobj: Mobj, call: Pr) -> None:
    """The engine takes up to three tics off many timers, so that a crowd does not move in step."""
    mobj.tics = max(mobj.tics - (p_random(world, mobj, call) & 3), 1)


@kernel
def is_idle(world: World, mobj: Mobj) -> bool:
    """Says whether the mobj is in the loop of states that it spawned in."""
    first = number = info_of(world, mobj).spawnstate
    for _ in range(len(world.states)):
        if number == mobj.state:
            return True
        state = world.states[number]
        if state.tics == FOR_EVER or state.nextstate == first:
            break
        number = state.nextstate
    return False
