"""Ending a world whose patch asks for what cannot be simulated."""

from ...jit.compiler import inlined, kernel
from ..observe.tallies import code_of
from ..state.tally import Cause
from ..state.world import Ending, World


@inlined
def _cut_short(world: World, ending: Ending, cause: Cause) -> None:
    if world.ending != Ending.UNSIMULATED and world.ending != Ending.OVERFLOW:
        world.ending, world.unsimulated = ending.value, code_of(cause, 0)


@kernel
def note_undefined(world: World) -> None:
    """The engine would crash here, or read stray memory."""
    _cut_short(world, Ending.UNSIMULATED, Cause.UNDEFINED_PATCH)


@kernel
def note_need_of_game(world: World) -> None:
    _cut_short(world, Ending.UNSIMULATED, Cause.PATCH_NEEDS_GAME)


@kernel
def note_runaway(world: World) -> None:
    """Actions lead to one another without end, or nearly so."""
    _cut_short(world, Ending.OVERFLOW, Cause.TOO_MANY_ACTIONS)


@inlined
def can_act(world: World) -> bool:
    """No action runs in a tic whose results will be thrown away, so such a tic always comes to an end."""
    return world.overflow == 0 and world.ending != Ending.UNSIMULATED and world.ending != Ending.OVERFLOW
