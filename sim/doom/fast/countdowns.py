"""In the game, most turns of monsters and lights only count down. Such a thinker gets only the last of those turns.

Its count is left as it was meanwhile, and `World.due_tics` has the tic in which the count runs out.
"""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.lanes import bits, load
from ...jit.primitives import i32, lowest_bit
from ..play.fixed_math import has_momentum
from ..play.movement.z_movement import is_floating_to_target
from ..play.spawn import is_sentient
from ..play.specials.thinkers import run_sector_thinker
from ..play.thinkers import next_turn_tic
from ..play.tic import mobj_thinker
from ..state.flags import MF_NOBLOCKMAP, MF_NOGRAVITY
from ..state.game import GameWorld
from ..state.mobj import Mobj
from ..state.specials import GLOW
from ..state.world import Function
from .eligibility import has_only_flags, is_still_for
from .fetching import fetch_for_next_word
from .sleep import WITHIN_WORD, WORD_SHIFT, is_beyond_all_pushers, is_skipped, take_turn_at_rest, wake, words_in_use
from .timers import has_endless_timer

LONGEST_COUNTDOWN = 1 << 20  # A patch can give a state more tics than the clock has room for.


@inlined
def _start_countdown(world: GameWorld, position: int, count: int) -> None:
    """Follows the thinker's turn. It still counts as busy, so that the clock never jumps past its tic."""
    world.due_tics[position >> WORD_SHIFT].tics[position & WITHIN_WORD] = world.tic + count
    world.skipped[position >> WORD_SHIFT] |= 1 << (position & WITHIN_WORD)


@inlined
def _set_count(world: GameWorld, position: int, count: int) -> None:
    thinker = world.thinkers[position]
    if thinker.function == Function.MOBJ:
        world.mobjs[thinker.index].tics = count
    else:
        world.lights[thinker.index].count = count


@inlined
def _end_countdown(world: GameWorld, position: int) -> None:
    world.due_tics[position >> WORD_SHIFT].tics[position & WITHIN_WORD] = 0
    world.skipped[position >> WORD_SHIFT] &= ~(1 << (position & WITHIN_WORD))


@inlined
def end_due_countdowns(world: GameWorld) -> None:
    for row in words_in_use(world) if world.tic > 0 else range(0):
        due = bits(load(world.due_tics[row].tics) == world.tic)
        while due:
            position, due = row << WORD_SHIFT | lowest_bit(due), due & (due - 1)
            _set_count(world, position, 1)
            _end_countdown(world, position)


@kernel
def _write_counts(world: GameWorld, ends_countdowns: bool) -> None:
    for row in words_in_use(world):
        waiting = bits(load(world.due_tics[row].tics) != 0)
        while waiting:
            lane, waiting = lowest_bit(waiting), waiting & (waiting - 1)
            _set_count(world, row << WORD_SHIFT | lane, world.due_tics[row].tics[lane] - world.tic + 1)
            if ends_countdowns:
                _end_countdown(world, row << WORD_SHIFT | lane)


@inlined
def bring_counts_up_to_date(world: GameWorld) -> None:
    _write_counts(world, False)


@inlined
def end_all_countdowns(world: GameWorld) -> None:
    _write_counts(world, True)


@inlined
def wake_or_end_countdown(world: GameWorld, mobj: Mobj) -> None:
    position = mobj.thinker
    if not (0 <= position < world.thinker_count and is_skipped(world, position)):
        return
    if world.thinkers[position].index == mobj.index:
        due = world.due_tics[position >> WORD_SHIFT].tics[position & WITHIN_WORD]
        if due != 0 and world.thinkers[position].function == Function.MOBJ:
            mobj.tics = due - next_turn_tic(world, mobj) + 1
            _end_countdown(world, position)
    wake(world, mobj)


@inlined
def _keeps_its_height(world: GameWorld, mobj: Mobj) -> bool:
    if mobj.z == mobj.floorz:
        feels_no_torque = mobj.gear == 0 and (mobj.z <= mobj.dropoffz or mobj.flags & MF_NOGRAVITY != 0)
        return feels_no_torque or is_sentient(world, mobj)
    fits = mobj.z > mobj.floorz and i32(mobj.z + mobj.height) <= mobj.ceilingz
    return fits and mobj.flags & MF_NOGRAVITY != 0 and not is_floating_to_target(mobj)


@inlined
def _only_counts_down(world: GameWorld, mobj: Mobj) -> bool:
    """Says whether the turns of a mobj that has just had one will change only its timer, until it is disturbed."""
    if has_momentum(mobj) or mobj.player != NONE or not has_only_flags(mobj, MF_NOBLOCKMAP, 0):
        return False
    if mobj.label != NONE and (world.setup.has_goal or world.tallies[mobj.label].top_z < mobj.z):
        return False
    is_left_alone = not world.setup.has_pushers or is_beyond_all_pushers(world, mobj)
    return is_left_alone and is_still_for(world, mobj, mobj.sector) and _keeps_its_height(world, mobj)


@inlined
def think_and_count_down(world: GameWorld, mobj: Mobj) -> None:
    if not world.has_short_cuts:
        mobj_thinker(world, mobj)
        return
    fetch_for_next_word(world)
    if has_endless_timer(world, mobj) and not has_momentum(mobj):
        take_turn_at_rest(world, mobj, world.caches[mobj.index])
    else:
        mobj_thinker(world, mobj)
        if 1 < mobj.tics <= LONGEST_COUNTDOWN and _only_counts_down(world, mobj):
            _start_countdown(world, mobj.thinker, mobj.tics)


@inlined
def run_light_and_count_down(world: GameWorld, function: int, index: int) -> None:
    run_sector_thinker(world, function, index)
    if function == Function.LIGHT and world.has_short_cuts:
        light = world.lights[index]
        if light.kind != GLOW and light.count > 1:
            _start_countdown(world, world.turn, light.count)
