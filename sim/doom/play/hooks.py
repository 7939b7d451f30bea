"""What the exact path tells the short cuts. Each of these does nothing until `fast` replaces it."""

from ...jit.compiler import kernel, part
from ...jit.primitives import span
from ..state.mobj import Mobj
from ..state.world import World


@part
def disturb(world: World, mobj: Mobj) -> None:
    """Must be called before a mobj is changed, or its timer is read, from outside its own turn."""


@part
def locate(world: World, index: int) -> None:
    """Must be called before the position of a mobj that another refers to is read. The index may be NONE."""


@part
def thinker_ends(world: World, position: int) -> None:
    """Is called when a thinker has been removed."""


@part
def tic_begins(world: World) -> None:
    """Is called before anything has had its turn."""


@part
def thinkers_will_move(world: World) -> None:
    """Is called before the list of thinkers is closed up."""


@part
def thinkers_moved(world: World) -> None:
    """Is called when the list of thinkers has been closed up."""


@part
def seat_changes(world: World, mobj: Mobj) -> None:
    """Is called when the blockmap is given a mobj's new position or radius."""


@part
def open_block(world: World, column: int, row: int) -> None:
    """Must be called before the mobjs of a block are read."""


@kernel
def disturb_all(world: World) -> None:
    """Must be called before a rule, or anything else that all mobjs may feel, is changed."""
    for mobj in span(world.mobjs, 0, world.mobjs_used):
        disturb(world, mobj)
