"""P_Random. A world's numbers are pinned to one value, or hashed, or drawn from the engine's own generator.

A hashed number depends only on the seed, the tic, the mobj and the class of the call. So two runs that differ in one
setting stay paired, however many calls either has made.
"""

import enum

from ...batch.values import MOST_MOBJS, NONE
from ...jit.compiler import inlined, kernel
from ...jit.hashing import mixed, seeded
from ..state.mobj import Mobj
from ..state.world import World

ALL_IN_ONE = 49  # Without demo insurance, Boom draws every number from this class.


class Pr(enum.IntEnum):
    """The class of a random call. Those up to 64 are Boom's pr_class_t, without their `pr_`."""

    skullfly = 0
    damage = 1
    crush = 2
    genlift = 3
    killtics = 4
    damagemobj = 5
    painchance = 6
    lights = 7
    explode = 8
    respawn = 9
    lastlook = 10
    spawnthing = 11
    spawnpuff = 12
    spawnblood = 13
    missile = 14
    shadow = 15
    plats = 16
    punch = 17
    punchangle = 18
    saw = 19
    plasma = 20
    gunshot = 21
    misfire = 22
    shotgun = 23
    bfg = 24
    slimehurt = 25
    dmspawn = 26
    missrange = 27
    trywalk = 28
    newchase = 29
    newchasedir = 30
    see = 31
    facetarget = 32
    posattack = 33
    sposattack = 34
    cposattack = 35
    spidrefire = 36
    troopattack = 37
    sargattack = 38
    headattack = 39
    bruisattack = 40
    tracer = 41
    skelfist = 42
    scream = 43
    brainscream = 44
    cposrefire = 45
    brainexp = 46
    spawnfly = 47
    misc = 48
    all_in_one = 49
    opendoor = 50
    targetsearch = 51
    friends = 52
    threshold = 53
    skiptarget = 54
    enemystrafe = 55
    avoidcrush = 56
    stayonlift = 57
    helpfriend = 58
    dropoff = 59
    randomjump = 60
    defect = 61
    heretic = 62
    mbf21 = 63
    hexen = 64

    # These are only ever hashed or pinned.
    scatter_x = 65
    scatter_y = 66
    spawnfloat = 67
    blastpower = 68
    reflect = 69
    peasantcrash = 70
    kickbackdir = 71
    xg_pause = 72
    xg_jitter = 73


# Stored results depend on the numbers by which these classes are hashed, so those must never change.
_FIXED_KEYS = {
    **{Pr.spawnthing: 1, Pr.lastlook: 2, Pr.damage: 3, Pr.skullfly: 3, Pr.damagemobj: 4, Pr.painchance: 5},
    **{Pr.killtics: 6, Pr.explode: 6, Pr.newchase: 7, Pr.newchasedir: 8, Pr.trywalk: 9, Pr.stayonlift: 10},
    **{call: 11 + call - Pr.scatter_x for call in Pr if call >= Pr.scatter_x},
}
HASH_KEYS = tuple(_FIXED_KEYS.get(call, 100 + call) for call in Pr)


@kernel
def hashed_word(world: World, who: int, call: Pr, moment: int) -> int:
    return mixed(mixed(mixed(seeded(world.setup.seed), moment), who), HASH_KEYS[call.value])


@inlined
def demo_clock(world: World) -> int:
    return world.clock_offset + world.tic


@inlined
def _engine_random(world: World, call: Pr) -> int:
    """Doom steps through a table. Boom has a generator for each class."""
    world.random_calls += 1
    if not world.rules.has_random_classes:
        return world.constants.rndtable[world.random_calls + world.setup.seed & 0xFF]
    used = call.value if world.rules.demo_insurance else ALL_IN_ONE
    seed = world.random_seeds[used]
    world.random_seeds[used] = seed * 1664525 + 221297 + 2 * used
    return (seed >> 20) + (7 * demo_clock(world) if world.rules.demo_insurance else 0) & 0xFF


@kernel
def random_for(world: World, who: int, call: Pr) -> int:
    """Gives a number from 0 to 255. `who` tells apart the hashed calls of one class in one tic."""
    if world.setup.pinned_random >= 0:
        return world.setup.pinned_random
    if len(world.random_seeds) > 0:
        return _engine_random(world, call)
    return hashed_word(world, who, call, world.tic) >> 24


@inlined
def identity_of(mobj: Mobj) -> int:
    return mobj.label if mobj.label != NONE else MOST_MOBJS + mobj.serial


@kernel
def p_random(world: World, mobj: Mobj, call: Pr) -> int:
    """Doom's P_Random, in a call that concerns this mobj."""
    return random_for(world, identity_of(mobj), call)


@kernel
def p_sub_random(world: World, mobj: Mobj, call: Pr) -> int:
    """Gives the first of two calls minus the second. Two hashed calls are told apart by the sign of `who`."""
    first = p_random(world, mobj, call)
    return first - random_for(world, ~identity_of(mobj), call)
