"""Thousands of mobjs do not fit in the processor's cache, so their records are asked for shortly before their turns."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import lowest_bit, prefetch
from ..state.mobj import Mobj
from ..state.world import Function, World
from .sleep import WORD_SHIFT

SLOTS_AHEAD = 12
FEWEST_THINKERS = 1024
WHOLE_WORD = 0xFFFFFFFF


@inlined
def fetch_for_later_slot(world: World, mobj: Mobj) -> None:
    """A scenario's crowd takes its turns in the order of its slots and of its labels."""
    if 0 <= mobj.label < len(world.tallies) - SLOTS_AHEAD and mobj.index < world.mobjs_used - SLOTS_AHEAD:
        prefetch(world.tallies[mobj.label + SLOTS_AHEAD])
        prefetch(world.mobjs[mobj.index + SLOTS_AHEAD])
        prefetch(world.caches[mobj.index + SLOTS_AHEAD])
        prefetch(world.links[mobj.index + SLOTS_AHEAD])


@kernel
def _fetch_word(world: World, word: int, is_near: bool) -> None:
    """The mobjs come first. What lies where they are can be asked for only once they have arrived."""
    awake = ~world.skipped[word] & WHOLE_WORD if (word + 1) << WORD_SHIFT <= world.thinker_count else 0
    while awake:
        thinker, awake = world.thinkers[word << WORD_SHIFT | lowest_bit(awake)], awake & (awake - 1)
        if thinker.function == Function.MOBJ:
            mobj, link = world.mobjs[thinker.index], world.links[thinker.index]
            if is_near:
                if link.bucket != NONE:
                    prefetch(world.buckets[link.bucket])
            else:
                prefetch(mobj)
                prefetch(link)


@inlined
def fetch_for_next_word(world: World) -> None:
    """In the game, few thinkers have a turn in any one tic. A word of `World.skipped` says which of 32 do."""
    word = world.turn >> WORD_SHIFT
    if world.thinker_count >= FEWEST_THINKERS and word != world.scratch.fetched_word:
        world.scratch.fetched_word = word
        _fetch_word(world, word + 2, False)
        _fetch_word(world, word + 1, True)
