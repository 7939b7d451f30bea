"""The hooks of a search, for the Doom engine's ports."""

from ...batch.values import NEVER, NONE
from ...jit.calls import called_by_address
from ...jit.compiler import inlined, kernel
from ...jit.hashing import with_long, with_word, with_words
from ...jit.lanes import load, store, where
from ...jit.primitives import copy, span, words
from ...search.numbers import place_in
from ...search.records import BUTTONS, FORWARD, SIDE, TURN, Change, Status
from ..fast.scheduler import advance
from ..fast.sleep import busy_thinkers
from ..fixed import FRACUNIT
from ..observe.copies import hash_world, with_mobj
from ..observe.rows import is_cut_short, write_outcome_row, write_state
from ..play.hooks import disturb, open_block
from ..play.map.blockmap_lines import column_of, row_of
from ..play.map.blockmap_things import FAR
from ..state.mobj import Mobj
from ..state.world import Counters, World
from .records import DoomSearch

advance_at = called_by_address(advance)


@inlined
def _body_of(world: World) -> Mobj:
    return world.mobjs[world.players[0].mobj]


@inlined
def run_choice(search: DoomSearch, choice: int, tics: int) -> int:
    """The command is taken back afterwards, since the next one replaces it and it must not tell states apart."""
    world = search.group.worlds[0]
    player, until = world.players[0], world.tic + tics
    copy(player, search.buttons[place_in(choice, BUTTONS)])
    player.forward, player.side = search.forwards[place_in(choice, FORWARD)], search.sides[place_in(choice, SIDE)]
    player.turn, player.next_step_tic = search.turns[place_in(choice, TURN)], NEVER
    disturb(world, _body_of(world))
    world.next_packing = NEVER  # One mobj does not fill the SIMD lanes.
    search.tics_run, search.triggers_read = search.tics_run + tics, world.trigger_count
    while advance_at(search.advance, search.group, until) == 1:
        pass
    copy(player, search.buttons[0])
    if world.overflow | world.ending == 0:
        return Status.GOING.value
    search.overflow |= world.overflow
    if world.overflow != 0:
        return Status.OVERFLOWED.value
    return Status.UNKNOWN.value if is_cut_short(world) else Status.ENDED.value


@inlined
def write_row(search: DoomSearch) -> None:
    world = search.group.worlds[0]
    tally = world.tallies[search.judged]
    if search.wants_only_state:
        write_state(search.group.rows, world, world.mobjs[tally.mobj])
    else:
        write_outcome_row(search.group.rows, world, tally)


@kernel
def hash_whole(search: DoomSearch) -> int:
    return hash_world(search.group.worlds[0])


@inlined
def hash_tallies(search: DoomSearch, state: int) -> int:
    tally = search.group.worlds[0].tallies[search.judged]
    if not search.needs_tallies:
        return with_word(with_word(with_word(state, int(tally.x)), int(tally.y)), int(tally.z))
    return with_words(state, words(tally))


@kernel
def locate_player(search: DoomSearch) -> None:
    world, body, past = search.group.worlds[0], search.body, search.past
    mobj, player = _body_of(world), world.players[0]
    body.x, body.y, body.z = mobj.x / FRACUNIT, mobj.y / FRACUNIT, mobj.z / FRACUNIT
    body.health = 0 if player.is_dead else mobj.health
    past.events |= player.cards
    first = max(search.triggers_read, world.trigger_count - len(world.triggers))
    for number in range(first, world.trigger_count if past.tics > 0 else 0):
        trigger = world.triggers[number % len(world.triggers)]
        use = search.line_uses[trigger.line]
        past.events |= use.event if trigger.has_acted > 0 else 0
        if trigger.has_acted > 0 and use.mover != 0 and trigger.label == mobj.label:
            past.mover, past.is_mover_remote, past.mover_tic = use.mover, use.is_remote, trigger.tic - search.first_tic
            past.mover_x, past.mover_y = body.x, body.y


@inlined
def clear_leftovers(search: DoomSearch) -> None:
    """A mobj leaves its last position in the seat of each bucket that it has passed through."""
    world = search.group.worlds[0]
    for bucket in span(world.buckets, 0, world.buckets_used):
        is_free = load(bucket.radius) == -FAR
        store(bucket.x, where(is_free, 0, load(bucket.x)))
        store(bucket.y, where(is_free, 0, load(bucket.y)))
        store(bucket.mobj, where(is_free, 0, load(bucket.mobj)))


@inlined
def _hash_of_nodes(world: World, mobj: Mobj) -> int:
    state, index = 0, mobj.touching
    while index != NONE:
        node = world.sector_nodes[index]
        state, index = with_word(with_word(state, index << 20 ^ node.sector), node.stamp), node.next_sector
    return state


@inlined
def save_player(search: DoomSearch, depth: int) -> None:
    world, saved = search.group.worlds[0], search.saved_players[depth]
    mobj = _body_of(world)
    link = world.links[mobj.index]
    copy(saved.counters, world)
    copy(saved.player, world.players[0])
    copy(saved.link, link)
    copy(saved.cache, world.caches[mobj.index])
    copy(search.saved_mobjs[depth], mobj)
    copy(search.saved_tallies[depth], world.tallies[mobj.label])
    if link.bucket != NONE:
        saved.seat_x, saved.seat_y = world.buckets[link.bucket].x[link.seat], world.buckets[link.bucket].y[link.seat]
    saved.nodes_hash = _hash_of_nodes(world, mobj)
    is_only_one_awake = busy_thinkers(world) == 1 and not saved.cache.is_asleep
    has_no_cue = world.next_cue > world.tic and world.sectors[mobj.sector].special == 0
    saved.is_alone = search.can_spare_copies and is_only_one_awake and has_no_cue


@inlined
def load_player(search: DoomSearch, depth: int) -> None:
    world, saved, mobj = search.group.worlds[0], search.saved_players[depth], search.saved_mobjs[depth]
    copy(world, saved.counters)
    copy(world.players[0], saved.player)
    copy(world.links[mobj.index], saved.link)
    copy(world.caches[mobj.index], saved.cache)
    copy(world.mobjs[mobj.index], mobj)
    copy(world.tallies[mobj.label], search.saved_tallies[depth])
    if saved.link.bucket != NONE:
        bucket = world.buckets[saved.link.bucket]
        bucket.x[saved.link.seat], bucket.y[saved.link.seat] = saved.seat_x, saved.seat_y


@inlined
def _has_same_thinkers(world: World, old: Counters) -> bool:
    """Says whether nothing has been woken, put to sleep, set off, added or removed."""
    differences = (world.wakings ^ old.wakings) | (world.trigger_count ^ old.trigger_count)
    differences |= (world.thinker_count ^ old.thinker_count) | (world.skipped_thinkers ^ old.skipped_thinkers)
    differences |= (world.mobjs_used ^ old.mobjs_used) | (world.free_mobj_count ^ old.free_mobj_count)
    return differences | (world.removed_mobjs ^ old.removed_mobjs) | (world.spawned ^ old.spawned) == 0


@inlined
def extent_of_change(search: DoomSearch, depth: int) -> int:
    world, saved = search.group.worlds[0], search.saved_players[depth]
    mobj, old = _body_of(world), saved.counters
    if not (saved.is_alone and _has_same_thinkers(world, old)):
        return Change.ANYTHING.value
    link = world.links[mobj.index]
    differences = (link.bucket ^ saved.link.bucket) | (link.seat ^ saved.link.seat)
    differences |= (world.buckets_used ^ old.buckets_used) | (world.free_bucket ^ old.free_bucket)
    differences |= (world.nodes_used ^ old.nodes_used) | (world.free_node ^ old.free_node)
    differences |= _hash_of_nodes(world, mobj) ^ saved.nodes_hash
    has_same_links = differences == 0 and mobj.radius == search.saved_mobjs[depth].radius
    return Change.PLAYER.value if has_same_links else Change.LINKS.value


@kernel
def load_surroundings(search: DoomSearch) -> None:
    """Copies the shared scenery of the blocks round the player."""
    world = search.group.worlds[0]
    column, row = column_of(world, int(_body_of(world).x)), row_of(world, int(_body_of(world).y))
    for east in range(-1, 2):
        for north in range(-1, 2):
            open_block(world, column + east, row + north)


@inlined
def hash_player(search: DoomSearch, state: int) -> int:
    world = search.group.worlds[0]
    state = with_words(state, words(world.players[0]))
    return with_mobj(world, with_long(with_word(state, world.tic), world.random_calls), _body_of(world))
