"""Moves are deferred for a *period* of tics that have no cue. At its end, every mobj is brought up to date."""

from ...jit.compiler import inlined, kernel
from ...jit.lanes import bits, load
from ...jit.primitives import clear, lowest_bit
from ..play.tic import run_tic
from ..state.world import World
from .deferred_moves import catch_up, is_deferring, period_of, stamp_of_turn
from .sleep import WORD_SHIFT, busy_thinkers, next_awake, words_in_use

FEWEST_BUSY = 64  # With fewer thinkers awake, no period begins.
SHORTEST_PERIOD, LONGEST_PERIOD = 8, 256
SETTLING_TICS = 4
COST_OF_A_PATH = 4  # Looking for a path takes as long as so many plain turns.
MOST_TURNS = 4_000_000  # Python cannot hear Ctrl-C during a period.
FAILED_STRIDES_DELAY = 15  # `World.packing_delay` reaches this when strides, which are quicker, keep failing.
MARGIN_IN_BLOCKS = 16  # The crowd may spread by so much before the period has to end.


@kernel
def end_period(world: World) -> None:
    for word in words_in_use(world) if is_deferring(world) else range(0):
        waiting = bits(load(world.scratch.due_tics[word].tics) != 0)
        while waiting:
            thinker, waiting = world.thinkers[word << WORD_SHIFT | lowest_bit(waiting)], waiting & (waiting - 1)
            catch_up(world, world.mobjs[thinker.index])
    clear(period_of(world))


@inlined
def _begin_period(world: World, free_tics: int) -> None:
    period, tics = period_of(world), min(min(free_tics, LONGEST_PERIOD), MOST_TURNS // busy_thinkers(world))
    if world.uses_open_floor and tics >= SHORTEST_PERIOD and world.packing_delay >= FAILED_STRIDES_DELAY:
        period.first_tic, period.end_tic, period.first_stamp = world.tic, world.tic + tics, world.stamp
        period.west, period.east = world.least_column - MARGIN_IN_BLOCKS, world.most_column + MARGIN_IN_BLOCKS
        period.south, period.north = world.least_row - MARGIN_IN_BLOCKS, world.most_row + MARGIN_IN_BLOCKS


@inlined
def _fails_to_pay(world: World) -> bool:
    """Every mobj has to look for a path when the period begins, so its first tics are not judged."""
    period = period_of(world)
    judged_tics = world.tic - period.first_tic - SETTLING_TICS
    if judged_tics == 0:
        period.turns = 0
    return judged_tics >= SETTLING_TICS and period.turns * COST_OF_A_PATH > judged_tics * busy_thinkers(world)


@inlined
def run_tic_or_period(world: World, free_tics: int) -> None:
    if busy_thinkers(world) >= FEWEST_BUSY and world.tic >= world.next_period:
        _begin_period(world, free_tics)
    while True:
        run_tic(world)
        if not is_deferring(world):
            return
        if _fails_to_pay(world):
            world.next_period = world.tic + LONGEST_PERIOD
        if world.tic == period_of(world).end_tic or world.tic < world.next_period or world.overflow | world.ending != 0:
            end_period(world)
            return
        world.scratch.work += busy_thinkers(world)


@inlined
def give_due_turns(world: World) -> None:
    for word in words_in_use(world) if is_deferring(world) else range(0):
        world.skipped[word] &= ~bits(load(world.scratch.due_tics[word].tics) == world.tic)


@kernel
def _next_turn_in_period(world: World, position: int) -> int:
    """The period ends if the last turn has used up its stamps, or has linked a mobj where missiles expect none."""
    period, world.turn = period_of(world), position
    period.turns += 1
    has_spread = (world.least_column < period.west) | (world.most_column > period.east)
    has_spread |= (world.least_row < period.south) | (world.most_row > period.north)
    if has_spread or world.stamp >= stamp_of_turn(world, world.tic, position):
        end_period(world)
        return next_awake(world, position)
    position = next_awake(world, position)
    world.stamp = stamp_of_turn(world, world.tic, min(position, world.thinker_count))
    return position


@inlined
def next_turn_with_its_stamps(world: World, position: int) -> int:
    return _next_turn_in_period(world, position) if is_deferring(world) else next_awake(world, position)
