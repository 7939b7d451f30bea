"""Doing what a frame says."""

from ..jit.compiler import kernel
from ..rules.records import Action
from ..units import NONE
from ..worlds.records import Mobj, World
from .attacks import blast
from .chasing import walk_on
from .frames import set_frame
from .lifetime import remove
from .wounds import fall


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


@kernel
def enter_frame(world: World, mobj: Mobj, frame: int) -> None:
    set_frame(world, mobj, frame)
    act(world, mobj)
