"""Thousands of mobjs do not fit in the processor's cache, so their records are asked for shortly before their turns."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part, usual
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


@part
def fetch_by_slot(world: World, index: int) -> None:
    prefetch(world.mobjs[index])
    prefetch(world.links[index])


@part
def fetch_by_records(world: World, index: int) -> None:
    """This is for what can be found only once the mobj's own records have arrived."""
    if world.links[index].bucket != NONE:
        prefetch(world.buckets[world.links[index].bucket])


fetch_mobj_and_link = usual(fetch_by_slot)


@inlined
def fetch_with_cache(world: World, index: int) -> None:
    fetch_mobj_and_link(world, index)
    prefetch(world.caches[index])


@inlined
def fetch_for_deferred_moves(world: World, index: int) -> None:
    mobj, link = world.mobjs[index], world.links[index]
    if mobj.label != NONE:
        prefetch(world.tallies[mobj.label])
    if link.bucket != NONE:
        prefetch(world.buckets[link.bucket])
        prefetch(world.scratch.stretches[link.bucket])


@kernel
def _fetch_word(world: World, word: int, is_near: bool) -> None:
    awake = ~world.skipped[word] & WHOLE_WORD if (word + 1) << WORD_SHIFT <= world.thinker_count else 0
    while awake:
        thinker, awake = world.thinkers[word << WORD_SHIFT | lowest_bit(awake)], awake & (awake - 1)
        if thinker.function == Function.MOBJ:
            if is_near:
                fetch_by_records(world, thinker.index)
            else:
                fetch_by_slot(world, thinker.index)


@inlined
def fetch_for_next_word(world: World) -> None:
    """In the game, and while moves are deferred, few thinkers have a turn in any one tic."""
    word = world.turn >> WORD_SHIFT
    if world.thinker_count >= FEWEST_THINKERS and word != world.scratch.fetched_word:
        world.scratch.fetched_word = word
        _fetch_word(world, word + 2, False)
        _fetch_word(world, word + 1, True)
