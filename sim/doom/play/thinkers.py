"""The list of thinkers, and the pool that mobjs are taken from."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import copy, span
from ..state.flags import MIF_REMOVED
from ..state.mobj import Mobj
from ..state.world import Ending, Function, Pool, World
from .hooks import thinker_ends, thinkers_moved, thinkers_will_move

LEAST_WORTH_CLOSING = 32  # The list is left as it is with fewer removed thinkers, unless it is nearly full.


@kernel
def add_thinker(world: World, function: Function, index: int) -> int:
    """Doom's P_AddThinker. Gives the thinker's place, or NONE if the list has overflowed."""
    position = world.thinker_count
    if position == len(world.thinkers):
        world.overflow |= Pool.THINKERS.value
        return NONE
    later_thinkers = position - world.loaded_thinkers - world.removed_thinkers
    if later_thinkers >= world.setup.most_later_thinkers and world.loaded_thinkers > 0 and world.ending == 0:
        world.ending = Ending.OVERFLOW.value
    world.thinkers[position].function, world.thinkers[position].index = function.value, index
    world.thinker_count += 1
    return position


@inlined
def remove_thinker(world: World, position: int) -> None:
    """Doom's P_RemoveThinker. The place stays in the list until the end of a tic."""
    world.thinkers[position].function = Function.REMOVED.value
    world.removed_thinkers += position >= world.loaded_thinkers
    thinker_ends(world, position)


@inlined
def next_turn_tic(world: World, mobj: Mobj) -> int:
    """Gives the tic in which the mobj will next finish a turn."""
    return world.tic if mobj.thinker >= world.turn else world.tic + 1


@kernel
def _close_up_thinkers(world: World) -> None:
    thinkers_will_move(world)
    kept = world.loaded_thinkers
    for thinker in span(world.thinkers, kept, world.thinker_count):
        if thinker.function == Function.MOBJ:
            world.mobjs[thinker.index].thinker = kept
        if thinker.function != Function.REMOVED:
            copy(world.thinkers[kept], thinker)
            kept += 1
    world.thinker_count, world.removed_thinkers = kept, 0
    thinkers_moved(world)


@inlined
def spare_slot(world: World) -> int:
    """The pool's last slot is given out only after an overflow, so that the tic can be finished safely."""
    return len(world.mobjs) - 1


@inlined
def take_slot(world: World) -> int:
    if world.free_mobj_count > 0:
        world.free_mobj_count -= 1
        return world.free_mobjs[world.free_mobj_count]
    if world.mobjs_used == spare_slot(world):
        world.overflow |= Pool.MOBJS.value
        return spare_slot(world)
    world.mobjs_used += 1
    return world.mobjs_used - 1


@inlined
def keep_slot(world: World, index: int) -> None:
    """While free slots are looked for, this says that something still refers to the mobj in one."""
    if index != NONE:
        world.free_mobjs[index] = 0


@part
def keep_other_slots(world: World) -> None:
    """A family whose own records refer to mobjs calls `keep_slot` for each of them here."""


@kernel
def _free_unused_slots(world: World) -> None:
    """A removed mobj keeps its slot, and so its last values, while it has a row or anything refers to it.

    `World.free_mobjs` first holds a mark for each slot, and then the list that is made from the marks.
    """
    mobjs = span(world.mobjs, 0, world.mobjs_used)
    for mobj in mobjs:
        world.free_mobjs[mobj.index] = int(mobj.intflags & MIF_REMOVED != 0 and mobj.label == NONE)
    for mobj in mobjs:
        for index in mobj.target, mobj.tracer, mobj.lastenemy:
            keep_slot(world, index)
    for player in world.players:
        keep_slot(world, player.attacker)
    for pusher in world.point_pushers:
        keep_slot(world, pusher.thing)
    keep_other_slots(world)
    world.free_mobj_count = world.removed_mobjs = 0
    for mobj in mobjs:
        if world.free_mobjs[mobj.index]:
            mobj.target = mobj.tracer = mobj.lastenemy = NONE
            world.free_mobjs[world.free_mobj_count] = mobj.index
            world.free_mobj_count += 1


@inlined
def tidy_pools(world: World) -> None:
    """Ends a tic. Each of the two passes is put off until it will win back enough to pay for itself."""
    if world.removed_thinkers > 0:
        is_worthwhile = world.removed_thinkers >= max(LEAST_WORTH_CLOSING, world.thinker_count >> 3)
        if is_worthwhile or world.removed_thinkers >= len(world.thinkers) - world.thinker_count:
            _close_up_thinkers(world)
    if world.removed_mobjs > 0 and world.removed_mobjs >= world.free_mobj_count + spare_slot(world) - world.mobjs_used:
        _free_unused_slots(world)
