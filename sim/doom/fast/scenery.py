"""Scenery and items are loaded once for all worlds. A world copies those of a block when it first reads it."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import copy, span
from ..play.fixed_math import has_momentum
from ..play.map.blockmap_lines import is_on_grid
from ..play.map.blockmap_things import go_to_head_of_block
from ..play.map.touching import follow_node, keep_sectors
from ..play.spawn import blank_mobj, info_of
from ..play.thinkers import add_thinker, spare_slot
from ..state.caches import Scenery
from ..state.flags import MF_NOGRAVITY, MF_SHOOTABLE
from ..state.info import S_NULL
from ..state.mobj import Mobj
from ..state.script import Spawn
from ..state.world import Function, Group, World
from .sleep import WITHIN_WORD, WORD_SHIFT, may_sleep, skip_thinker, takes_idle_turn


@inlined
def _can_be_shared(world: World, mobj: Mobj) -> bool:
    """It must sleep under every rule that a sweep or an event could set."""
    info = info_of(world, mobj)
    if mobj.label != NONE or world.links[mobj.index].bucket == NONE or has_momentum(mobj):
        return False
    if info.seestate != S_NULL or info.is_monster or (mobj.flags & MF_SHOOTABLE and len(world.point_pushers) > 0):
        return False
    return (mobj.z <= mobj.dropoffz or mobj.flags & MF_NOGRAVITY != 0) and may_sleep(world, mobj)


@inlined
def _describe(world: World, mobj: Mobj, scenery: Scenery) -> bool:
    link, node = world.links[mobj.index], mobj.touching
    copy(scenery.mobj, mobj)
    scenery.stamp, scenery.touches_lines, scenery.sector_count = link.stamp, link.touches_lines, 0
    scenery.block = link.row * world.level.columns + link.column
    while node != NONE and scenery.sector_count < len(scenery.sectors):
        sector, node = follow_node(world, node)
        scenery.sectors[scenery.sector_count] = sector
        scenery.sector_count += 1
    return node == NONE


def find_scenery(group: Group, _unused: int) -> int:
    """Fills the table of scenery from a world that has just been loaded, and says how many rows that took."""
    world, count = group.worlds[0], 0
    for mobj in span(world.mobjs, 0, world.mobjs_used):
        if _can_be_shared(world, mobj) and _describe(world, mobj, world.scenery[count]):
            count += takes_idle_turn(world, mobj)
    return count


@inlined
def keep_place_of_scenery(world: World, spawn: Spawn) -> bool:
    """Counts what spawning the thing would have counted."""
    if spawn.is_shared and add_thinker(world, Function.SHARED_SCENERY, spawn.scenery) != NONE:
        skip_thinker(world, world.thinker_count - 1)
        world.spawned, world.stamp = world.spawned + 1, world.stamp + 1
        world.widest = max(world.widest, world.scenery[spawn.scenery].mobj.radius)
    return spawn.is_shared


@inlined
def _copy_into_world(world: World, scenery: Scenery) -> None:
    mobj = blank_mobj(world)
    index = mobj.index
    if index == spare_slot(world):
        return
    copy(mobj, scenery.mobj)
    mobj.index, mobj.touching = index, NONE
    world.thinkers[mobj.thinker].function, world.thinkers[mobj.thinker].index = Function.MOBJ.value, index
    cache, link = world.caches[index], world.links[index]
    cache.is_asleep = cache.has_stopped_timer = True
    go_to_head_of_block(world, mobj)
    link.stamp, link.touches_lines = scenery.stamp, scenery.touches_lines
    for position in range(scenery.sector_count):
        world.scratch.sectors[position] = scenery.sectors[scenery.sector_count - 1 - position]
    keep_sectors(world, mobj, scenery.sector_count)


@kernel
def _copy_block(world: World, block: int) -> None:
    world.hidden_blocks[block >> WORD_SHIFT] &= ~(1 << (block & WITHIN_WORD))
    for scenery in span(world.scenery, world.scenery_starts[block], world.scenery_starts[block + 1]):
        _copy_into_world(world, scenery)


@inlined
def copy_scenery_of_block(world: World, column: int, row: int) -> None:
    if len(world.hidden_blocks) > 0 and is_on_grid(world.level, column, row):
        block = row * world.level.columns + column
        if world.hidden_blocks[block >> WORD_SHIFT] >> (block & WITHIN_WORD) & 1:
            _copy_block(world, block)
