"""Copying a world, and hashing it, as a search over inputs needs."""

import ctypes

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.hashing import with_word, with_words
from ...jit.primitives import copy, copy_bytes, lowest_bit, span, words
from ..fast.timers import has_endless_timer, run_timer
from ..play.map.blockmap_things import first_bucket
from ..play.map.touching import follow_node
from ..play.spawn import info_of
from ..state.info import S_NULL
from ..state.mobj import BlockLink, Mobj, SectorNode
from ..state.world import CacheLine, Counters, Function, Group, World

COUNTER_BYTES, LINE_BYTES = ctypes.sizeof(Counters), ctypes.sizeof(CacheLine)


@kernel
def copy_world(target: World, source: World) -> None:
    """The two must have the same layout."""
    copy_bytes(target, source, COUNTER_BYTES)
    copy_bytes(target.block[0], source.block[0], LINE_BYTES * len(target.block))


@inlined
def _serial_of(world: World, index: int) -> int:
    return NONE if index == NONE else world.mobjs[index].serial


@inlined
def _place_in_block(world: World, link: BlockLink) -> int:
    """Counts the mobjs before this one in its block's list. Those that never moved are last, in a fixed order."""
    if link.bucket == NONE or link.stamp <= world.loaded_stamp:
        return NONE
    place, index = 0, first_bucket(world, link.column, link.row)
    while index != NONE:
        seats = world.buckets[index].taken
        while seats:
            other, seats = world.links[world.buckets[index].mobj[lowest_bit(seats)]], seats & (seats - 1)
            place += other.column == link.column and other.row == link.row and other.stamp > link.stamp
        index = world.buckets[index].next
    return place


@inlined
def _place_in_sector(world: World, node: SectorNode) -> int:
    """This is the same for a sector's list, which only a world with moving planes keeps."""
    if len(world.touching) == 0 or node.stamp <= world.loaded_stamp:
        return NONE
    place, index = 0, node.previous_mobj
    while index != NONE:
        place, index = place + 1, world.sector_nodes[index].previous_mobj
    return place


@kernel
def _hash_mobj(world: World, mobj: Mobj) -> int:
    """Which slots the mobj and its targets happen to have does not count, and nor does the animation of scenery."""
    plain, cache, link = world.scratch.mobj_before[0], world.caches[mobj.index], world.links[mobj.index]
    copy(plain, mobj)
    is_scenery = info_of(world, mobj).seestate == S_NULL
    if is_scenery and not world.setup.plays_game:  # Only a patched game could make it look for a player.
        plain.lastlook = 0
    if is_scenery and has_endless_timer(world, mobj):
        plain.state = plain.tics = 0
    elif cache.has_stopped_timer:
        run_timer(world, plain, world.tic - cache.timer_tic)
    plain.momx, plain.momy, plain.momz = mobj.momx + 0, mobj.momy + 0, mobj.momz + 0  # In doubles, -0 becomes 0.
    plain.index = plain.thinker = plain.touching = 0
    plain.target, plain.tracer = _serial_of(world, mobj.target), _serial_of(world, mobj.tracer)
    plain.lastenemy, plain.next_doll = _serial_of(world, mobj.lastenemy), _serial_of(world, mobj.next_doll)
    state = with_word(with_word(with_words(1, words(plain)), link.x), link.y)
    state, node = with_word(state, _place_in_block(world, link)), mobj.touching
    while node != NONE:
        state = with_word(state, _place_in_sector(world, world.sector_nodes[node]))
        sector, node = follow_node(world, node)
        state = with_word(state, sector)
    return state


@inlined
def with_mobj(world: World, state: int, mobj: Mobj) -> int:
    return with_word(state ^ _hash_mobj(world, mobj), 0)


@kernel
def hash_world(world: World) -> int:
    """Worlds with the same hash have the same future. The tallies and the short cuts' caches do not count."""
    state = with_word(with_word(with_word(1, world.tic), world.random_calls), world.spawned)
    state = with_words(state, world.plain_words)
    for thinker in span(world.thinkers, 0, world.thinker_count):
        if thinker.function == Function.MOBJ:
            state = with_mobj(world, state, world.mobjs[thinker.index])
        elif thinker.function == Function.SHARED_SCENERY:
            state = with_word(state ^ world.scenery[thinker.index].hash, 0)
        elif thinker.function != Function.REMOVED:
            state = with_word(with_word(state, thinker.function), thinker.index)
    return state


def hash_scenery(group: Group, _unused: int) -> int:
    """Follows `find_scenery`, so that shared scenery adds to a world's hash just what a copy of it would."""
    world = group.worlds[0]
    for scenery in world.scenery:
        scenery.hash = _hash_mobj(world, world.mobjs[scenery.mobj.index])
    return 0


def copy_worlds(group: Group, _unused: int) -> int:
    """Makes each world a copy of the source that its number names, unless that is NONE."""
    for position in range(len(group.worlds)):
        if group.numbers[position] != NONE:
            copy_world(group.worlds[position], group.sources[group.numbers[position]])
    return 0


def hash_worlds(group: Group, _unused: int) -> int:
    for position in range(len(group.worlds)):
        group.numbers[position] = hash_world(group.worlds[position])
    return 0
