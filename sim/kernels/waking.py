"""Mobjs at rest cost nothing: one whose turn changed nothing gets no more turns until something stirs it."""

from ..jit.compiler import inlined
from ..jit.primitives import lowest_bit
from ..worlds.records import Mobj, World


@inlined
def stir(world: World, mobj: Mobj) -> None:
    """Whatever changes a mobj from outside its own turn calls this."""
    mobj.is_stirred, mobj.is_cruising = True, False
    word, bit = mobj.index >> 5, 1 << (mobj.index & 31)
    if not world.awake[word] & bit:
        world.awake[word] |= bit
        world.awake_count += 1


@inlined
def put_to_sleep(world: World, mobj: Mobj) -> None:
    world.awake[mobj.index >> 5] &= ~(1 << (mobj.index & 31))
    world.awake_count -= 1


@inlined
def next_awake(world: World, start: int) -> int:
    """The first mobj from `start` on that is awake, or a number past the last mobj."""
    while start < world.mobj_count:
        following = world.awake[start >> 5] >> (start & 31)
        if following & 1:
            break
        start = start + lowest_bit(following) if following else (start | 31) + 1
    return start


@inlined
def next_turn_tic(world: World, mobj: Mobj) -> int:
    """The tic in which the mobj will next finish a turn."""
    return world.tic if mobj.index >= world.turn else world.tic + 1
