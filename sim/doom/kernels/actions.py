"""Doing what a frame says."""

from ...batch.values import NONE
from ...jit.compiler import kernel, part
from ..ports.rules import Action
from ..state import Mobj, World
from .blasts import blast
from .chasing import walk_on
from .frames import set_frame
from .lifetime import remove
from .wounds import fall


@part
def act_otherwise(world: World, mobj: Mobj, action: int) -> None:
    """The actions that only some games' kinds have."""


@kernel
def act(world: World, mobj: Mobj) -> None:
    """Follows entry to a frame."""
    if mobj.frame == NONE:
        return
    action = world.frames[mobj.frame].action
    if action == Action.CHASE:
        walk_on(world, mobj)
    elif action == Action.FALL:
        fall(world, mobj)
    elif action == Action.BLAST:
        blast(world, mobj)
    elif action == Action.VANISH:
        remove(world, mobj)
    else:
        act_otherwise(world, mobj, action)


@kernel
def enter_frame(world: World, mobj: Mobj, frame: int) -> None:
    set_frame(world, mobj, frame)
    act(world, mobj)
