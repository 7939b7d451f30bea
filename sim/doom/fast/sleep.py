"""Mobjs at rest cost nothing. One whose turn changed nothing gets no more turns until something disturbs it."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import copy, lowest_bit, records_equal
from ..play.fixed_math import has_momentum
from ..play.map.touching import follow_node
from ..play.movement.pushers import feels_point_pushers, linear_strength_at
from ..play.movement.z_movement import is_floating_to_target
from ..play.player.think import player_think
from ..play.tic import mobj_thinker
from ..state.caches import Cache
from ..state.flags import MF_NOBLOCKMAP, MF_NOGRAVITY, MIF_DOLL, MIF_FEETCLIPPED, MIF_PASSMOBJ
from ..state.mobj import Mobj
from ..state.player import Player
from ..state.world import Function, World
from .eligibility import has_only_flags, has_plain_player, is_still_for
from .timers import has_endless_timer, restart_timer, stop_timer

WORD_SHIFT, WITHIN_WORD = 5, 31  # These lead from a thinker's place to its word of `World.skipped`, and its bit there.
SLEEPING_INTFLAGS = MIF_DOLL | MIF_FEETCLIPPED


@inlined
def skip_thinker(world: World, position: int) -> None:
    world.skipped[position >> WORD_SHIFT] |= 1 << (position & WITHIN_WORD)
    world.skipped_thinkers += 1


@inlined
def is_skipped(world: World, position: int) -> bool:
    return world.skipped[position >> WORD_SHIFT] >> (position & WITHIN_WORD) & 1 != 0


@inlined
def words_in_use(world: World) -> range:
    return range((world.thinker_count + WITHIN_WORD) >> WORD_SHIFT)


@inlined
def skip_removed_thinker(world: World, position: int) -> None:
    if world.has_short_cuts:
        skip_thinker(world, position)


@kernel
def skip_sleepers_afresh(world: World) -> None:
    for word in range(world.loaded_thinkers >> WORD_SHIFT, len(world.skipped)):
        world.skipped[word] = 0
    world.skipped_thinkers = 0
    for position in range(world.thinker_count if world.has_short_cuts else 0):
        thinker = world.thinkers[position]
        is_asleep = thinker.function == Function.MOBJ and world.caches[thinker.index].is_asleep
        if is_asleep or thinker.function == Function.REMOVED or thinker.function == Function.SHARED_SCENERY:
            skip_thinker(world, position)


@inlined
def next_awake(world: World, position: int) -> int:
    while position < world.thinker_count:
        following = ~world.skipped[position >> WORD_SHIFT] >> (position & WITHIN_WORD)
        if following & 1:
            break
        position = position + lowest_bit(following) if following else (position | WITHIN_WORD) + 1
    return position


@inlined
def busy_thinkers(world: World) -> int:
    """Gives how many thinkers may change something in their next turn."""
    return world.thinker_count - world.skipped_thinkers - world.standing_thinkers


@kernel
def _wake(world: World, mobj: Mobj, cache: Cache) -> None:
    restart_timer(world, mobj, cache)
    if cache.is_asleep:
        world.skipped[mobj.thinker >> WORD_SHIFT] &= ~(1 << (mobj.thinker & WITHIN_WORD))
        world.skipped_thinkers, world.wakings = world.skipped_thinkers - 1, world.wakings + 1
    cache.is_asleep = cache.is_on_open_floor = cache.has_idle_player = False


@inlined
def wake(world: World, mobj: Mobj) -> None:
    """Puts a mobj back on the exact path, with its timer up to date."""
    cache = world.caches[mobj.index]
    if cache.is_asleep | cache.is_on_open_floor | cache.has_idle_player:
        _wake(world, mobj, cache)


@inlined
def is_beyond_all_pushers(world: World, mobj: Mobj) -> bool:
    node = mobj.touching
    while node != NONE:
        sector, node = follow_node(world, node)
        if not is_still_for(world, mobj, sector):
            return False
    if len(world.point_pushers) > 0 and feels_point_pushers(world, mobj):
        for pusher in world.point_pushers:
            if pusher.thing != NONE and linear_strength_at(mobj, pusher) > 0:
                return False
    return True


@inlined
def _needs_no_support(mobj: Mobj) -> bool:
    """Says whether its height depends neither on a target nor on another mobj."""
    if mobj.z == mobj.floorz:
        return True
    is_passive = mobj.player == NONE and not mobj.intflags & MIF_PASSMOBJ and not is_floating_to_target(mobj)
    return is_passive and mobj.flags & MF_NOGRAVITY != 0


@kernel
def may_sleep(world: World, mobj: Mobj) -> bool:
    """Says whether the mobj's turn depends on nothing but its own record, and on what `disturb` announces."""
    if not (_needs_no_support(mobj) and has_endless_timer(world, mobj)):
        return False
    if not has_only_flags(mobj, MF_NOBLOCKMAP, SLEEPING_INTFLAGS):
        return False
    if mobj.player != NONE and not (mobj.intflags & MIF_DOLL or world.caches[mobj.index].has_idle_player):
        return False
    felt = mobj.surface if world.rules.floor_flat_is_remembered else mobj.sector
    is_on_still_floor = is_still_for(world, mobj, mobj.sector) and is_still_for(world, mobj, felt)
    return is_on_still_floor and is_beyond_all_pushers(world, mobj)


@kernel
def takes_idle_turn(world: World, mobj: Mobj) -> bool:
    """Takes the turn of a mobj that may sleep, and says whether it changed nothing but the timer."""
    before = world.scratch.mobj_before[0]
    copy(before, mobj)
    mobj_thinker(world, mobj)
    before.state, before.tics = mobj.state, mobj.tics
    return records_equal(before, mobj)


@inlined
def take_turn_at_rest(world: World, mobj: Mobj, cache: Cache) -> None:
    if not may_sleep(world, mobj):
        mobj_thinker(world, mobj)
    elif takes_idle_turn(world, mobj):
        cache.is_asleep = True
        stop_timer(world, mobj, cache)
        skip_thinker(world, mobj.thinker)


@inlined
def _may_be_idle(world: World, player: Player, mobj: Mobj) -> bool:
    """Says whether the player's thinking depends on nothing but its own two records."""
    if player.forward | player.side | player.turn | player.jump | player.fly or has_momentum(mobj):
        return False
    if player.is_dead:
        return player.attacker == NONE and not world.setup.needs_view and player.buttons == 0
    return world.tic > max(player.jump_tic, player.thaw_tic) and has_plain_player(world, player, mobj)


@inlined
def think_unless_asleep(world: World, player: Player) -> None:
    mobj, cache = world.mobjs[player.mobj], world.caches[player.mobj]
    if cache.is_asleep:
        return
    may_be_idle = world.has_short_cuts and _may_be_idle(world, player, mobj)
    mobj_before, player_before = world.scratch.mobj_before[0], world.scratch.player_before[0]
    if may_be_idle:
        copy(mobj_before, mobj)
        copy(player_before, player)
    player_think(world, player)
    cache.has_idle_player = may_be_idle and records_equal(mobj_before, mobj) and records_equal(player_before, player)
