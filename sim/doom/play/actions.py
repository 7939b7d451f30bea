"""The table of code pointers."""

from ...jit.compiler import kernel, part
from ..observe.tallies import code_of
from ..observe.unknowns import end_run
from ..state.info import Action
from ..state.mobj import Mobj
from ..state.tally import Cause
from ..state.world import World
from .combat.damage import a_fall
from .combat.radius_attack import a_explode
from .hooks import locate
from .monsters.chase import a_chase
from .patch_limits import note_need_of_game, note_undefined


@part
def run_other_action(world: World, mobj: Mobj, action: int) -> None:
    """Runs the actions that only some families have."""


@kernel
def run_action(world: World, mobj: Mobj, action: int) -> None:
    """Every family binds `call_action` to this."""
    for index in mobj.target, mobj.tracer, mobj.lastenemy:
        locate(world, index)
    if action == Action.Chase:
        a_chase(world, mobj)
    elif action == Action.Fall:
        a_fall(world, mobj)
    elif action == Action.Explode:
        a_explode(world, mobj)
    elif action == Action.Unsimulated:
        note_need_of_game(world)
    elif action == Action.UnknownDeath:
        end_run(world, code_of(Cause.DEATH, 0))
    elif action == Action.Undefined:
        note_undefined(world)
    else:
        run_other_action(world, mobj, action)
