"""What all the engines that let a player jump have in common."""

from ....jit.compiler import inlined
from ...state.flags import MIF_ONMOBJ
from ...state.mobj import Mobj
from ...state.player import Player
from ...state.world import World

JUMP_DELAY = 18  # Hexen, Eternity and ZDoom wait so many tics between jumps.
STAGGER = 10  # In Eternity and Doomsday, a hard landing puts off the next jump for so many tics.


@inlined
def has_footing(mobj: Mobj) -> bool:
    return mobj.z <= mobj.floorz or mobj.intflags & MIF_ONMOBJ != 0


@inlined
def wants_to_jump(world: World, player: Player) -> bool:
    return player.jump != 0 and world.rules.jumping_is_allowed
