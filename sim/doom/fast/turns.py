"""Choosing the quickest way through a mobj's turn."""

from ...jit.compiler import inlined
from ..play.fixed_math import has_momentum
from ..play.tic import mobj_thinker
from ..state.mobj import Mobj
from ..state.world import World
from .fetching import fetch_for_later_slot
from .open_floor import offer_open_floor, slide_on_open_floor
from .sleep import take_turn_at_rest, wake


@inlined
def take_quickest_turn(world: World, mobj: Mobj) -> None:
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
    if mobj.z > mobj.floorz and was_on_floor:
        world.next_packing = 0  # What kept it out of the SIMD loop on the ground may not do so in the air.
    elif world.uses_open_floor and mobj.momz == 0 and not world.links[mobj.index].touches_lines:
        offer_open_floor(world, mobj, cache)


@inlined
def fetch_and_take_turn(world: World, mobj: Mobj) -> None:
    fetch_for_later_slot(world, mobj)
    take_quickest_turn(world, mobj)
