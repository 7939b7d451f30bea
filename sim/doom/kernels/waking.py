"""Mobjs at rest cost nothing: one whose turn changed nothing gets no more turns until something stirs it."""

from ...jit.compiler import inlined
from ...jit.primitives import lowest_bit
from ..state import Mobj, World

WORD_SHIFT, WITHIN_WORD = 5, 31  # from a mobj's index to its word of `World.awake`, and its bit there


@inlined
def stir(world: World, mobj: Mobj) -> None:
    """Whatever changes a mobj from outside its own turn calls this."""
    mobj.is_stirred, mobj.is_cruising = True, False
    word, bit = mobj.index >> WORD_SHIFT, 1 << (mobj.index & WITHIN_WORD)
    if not world.awake[word] & bit:
        world.awake[word] |= bit
        world.awake_count += 1


@inlined
def put_to_sleep(world: World, mobj: Mobj) -> None:
    world.awake[mobj.index >> WORD_SHIFT] &= ~(1 << (mobj.index & WITHIN_WORD))
    world.awake_count -= 1


@inlined
def next_awake(world: World, start: int) -> int:
    """The first mobj from `start` on that is awake, or a number past the last mobj."""
    while start < world.mobj_count:
        following = world.awake[start >> WORD_SHIFT] >> (start & WITHIN_WORD)
        if following & 1:
            break
        start = start + lowest_bit(following) if following else (start | WITHIN_WORD) + 1
    return start


@inlined
def next_turn_tic(world: World, mobj: Mobj) -> int:
    """The tic in which the mobj will next finish a turn."""
    return world.tic if mobj.index >= world.turn else world.tic + 1
