"""Choosing the quickest way through a mobj's turn."""

from ...jit.compiler import inlined
from ...jit.primitives import prefetch
from ..play.fixed_math import has_momentum
from ..play.tic import mobj_thinker
from ..state.mobj import Mobj
from ..state.world import World
from .open_floor import offer_open_floor, slide_on_open_floor
from .sleep import take_turn_at_rest, wake
from .timers import has_endless_timer

CACHED_MOBJS, LOOK_AHEAD = 12_000, 8


@inlined
def _prefetch_ahead(world: World, index: int) -> None:
    """A large crowd does not fit in the processor's cache, so what later turns will need is asked for now."""
    if world.mobjs_used > CACHED_MOBJS and index + 2 * LOOK_AHEAD < world.mobjs_used:
        prefetch(world.mobjs[index + 2 * LOOK_AHEAD])
        prefetch(world.links[index + 2 * LOOK_AHEAD])
        prefetch(world.buckets[max(world.links[index + LOOK_AHEAD].bucket, 0)])


@inlined
def take_quickest_turn(world: World, mobj: Mobj) -> None:
    _prefetch_ahead(world, mobj.index)
    cache = world.caches[mobj.index]
    if cache.is_on_open_floor:
        if slide_on_open_floor(world, mobj, cache):
            return
        wake(world, mobj)
    if world.has_short_cuts and not has_momentum(mobj):
        take_turn_at_rest(world, mobj, cache)
        return
    was_on_floor = mobj.z <= mobj.floorz
    mobj_thinker(world, mobj)
    if mobj.z > mobj.floorz:
        if was_on_floor:
            world.next_packing = 0  # What kept it out of the SIMD loop on the ground may not do so in the air.
    elif world.uses_open_floor and not world.links[mobj.index].touches_lines:
        offer_open_floor(world, mobj, cache)


@inlined
def sleep_or_think(world: World, mobj: Mobj) -> None:
    if world.has_short_cuts and not has_momentum(mobj) and has_endless_timer(world, mobj):
        take_turn_at_rest(world, mobj, world.caches[mobj.index])
    else:
        mobj_thinker(world, mobj)
