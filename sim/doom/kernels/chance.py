"""Random calls. Each is a hash of the seed, the tic, the mobj and its purpose, so runs that differ stay paired."""

import enum

from ...jit.compiler import kernel
from ...jit.hashing import mixed, seeded
from ..state import Mobj, World


class Purpose(enum.IntEnum):
    FIRST_IDLE_FRAME = 1
    FIRST_SEARCH = 2
    HIT_DAMAGE = 3
    FORWARD_FALL = 4
    PAIN = 5
    HASTY_DEATH = 6
    AXIS_ORDER = 7
    SEARCH_ORDER = 8
    MOVE_COUNT = 9
    STAY_ON_LIFT = 10
    SCATTER_X = 11
    SCATTER_Y = 12
    SPAWN_HEIGHT = 13
    BLAST_POWER = 14
    DEFLECTION = 15
    BLEEDING = 16
    BLOW_ANGLE = 17
    XG_PAUSE = 18
    XG_JITTER = 19


@kernel
def random_word(world: World, label: int, purpose: Purpose, moment: int) -> int:
    return mixed(mixed(mixed(seeded(world.setup.seed), moment), label), purpose.value)


@kernel
def roll_for(world: World, label: int, purpose: Purpose) -> int:
    """From 0 to 255. The label is a mobj's, or the number of a line or a sector."""
    if world.setup.pinned_random >= 0:
        return world.setup.pinned_random
    return random_word(world, label, purpose, world.tic) >> 24


@kernel
def roll(world: World, mobj: Mobj, purpose: Purpose) -> int:
    return roll_for(world, mobj.label, purpose)
