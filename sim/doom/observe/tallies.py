"""Outcomes, which are gathered as the run goes for each mobj that has a row."""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import length
from ..fixed import INT_MIN
from ..play.fixed_math import wrapped
from ..play.thinkers import next_turn_tic
from ..state.flags import MIF_FLY, MIF_REMOVED
from ..state.mobj import Mobj
from ..state.script import GoalSort
from ..state.specials import Trigger
from ..state.tally import CAUSE_SHIFT, Cause, Tally
from ..state.world import Ending, World
from .goals import note_goal


@inlined
def begin_tally(world: World, mobj: Mobj) -> None:
    if mobj.label != NONE:
        tally = world.tallies[mobj.label]
        tally.mobj, tally.goal_tic, tally.air_since, tally.top_z = mobj.index, NONE, NEVER, INT_MIN
        tally.rest_tic = tally.coast_tic = world.tic
        tally.death_tic = NONE


@inlined
def mark_position(world: World, mobj: Mobj) -> None:
    """The mobj has been put where it is, which does not count as a move."""
    if mobj.label != NONE:
        tally = world.tallies[mobj.label]
        tally.x, tally.y, tally.z = mobj.x, mobj.y, mobj.z


@inlined
def note_start(world: World, mobj: Mobj) -> None:
    if mobj.label != NONE and world.setup.has_goal:
        note_goal(world, mobj, world.tallies[mobj.label], 0, 0, 0)


@inlined
def note_push(world: World, mobj: Mobj) -> None:
    """Momentum has come from outside, so coasting begins afresh."""
    if mobj.label != NONE:
        tally = world.tallies[mobj.label]
        tally.coast_start, tally.coast_tic = tally.distance, next_turn_tic(world, mobj)


@inlined
def note_drive(world: World, mobj: Mobj) -> None:
    """Something moves the mobj throughout this turn, so coasting begins after it."""
    if mobj.label != NONE:
        world.tallies[mobj.label].is_driven = True


@inlined
def note_wall_hit(world: World, mobj: Mobj) -> None:
    if mobj.label != NONE:
        world.tallies[mobj.label].is_held_by_wall = True


@inlined
def note_thing_hit(world: World, mobj: Mobj) -> None:
    if mobj.label != NONE:
        world.tallies[mobj.label].is_held_by_thing = True


@inlined
def note_refusal_by_heights(world: World, mobj: Mobj, has_met_thing: bool) -> None:
    """This counts as a wall, unless a thing that the mobj could not step on to is the cause."""
    if mobj.label != NONE and not (has_met_thing and world.tallies[mobj.label].is_held_by_thing):
        world.tallies[mobj.label].is_held_by_wall = True


@inlined
def note_killing(world: World, mobj: Mobj) -> None:
    if mobj.label != NONE and world.tallies[mobj.label].death_tic == NONE:
        world.tallies[mobj.label].death_tic = world.tic + 1


@kernel
def note_trigger(world: World, mobj: Mobj, line: int, how: int, has_acted: int) -> None:
    """A special line has been crossed, used or shot. The engine's test of crossing counts for a goal too."""
    if how == Trigger.CROSS and world.setup.goal_sort == GoalSort.LINE and world.setup.goal_index == line:
        if mobj.label != NONE and world.tallies[mobj.label].goal_tic == NONE:
            world.tallies[mobj.label].goal_tic = world.tic + 1
    if len(world.triggers) > 0 and world.ending != Ending.UNSIMULATED:
        row = world.triggers[world.trigger_count % len(world.triggers)]
        world.trigger_count += 1
        row.label, row.serial, row.type = mobj.label, mobj.serial, mobj.type
        is_loaded = mobj.thinker < world.loaded_thinkers
        row.spawnpoint = mobj.spawnpoint if is_loaded else NONE
        row.tic, row.line, row.how, row.has_acted = world.tic + 1, line, how, int(has_acted)


@inlined
def code_of(cause: Cause, number: int) -> int:
    return cause.value << CAUSE_SHIFT | number & ((1 << CAUSE_SHIFT) - 1)


@inlined
def note_unsimulated(world: World, mobj: Mobj, code: int) -> None:
    if mobj.label != NONE and world.tallies[mobj.label].unsimulated == 0:
        world.tallies[mobj.label].unsimulated = code


@inlined
def note_landing(world: World, mobj: Mobj) -> None:
    if mobj.label != NONE and world.tallies[mobj.label].air_since != NEVER:
        tally = world.tallies[mobj.label]
        tally.air_tics += world.tic - tally.air_since
        tally.air_since, tally.longest_fall = NEVER, max(tally.longest_fall, tally.take_off_z - mobj.z)


@inlined
def tally_distance(world: World, tally: Tally, dx: int, dy: int) -> None:
    speed = length(dx, dy)
    tally.distance += speed
    if tally.air_since != NEVER:
        tally.air_distance += speed
    tally.top_speed, tally.rest_tic = max(tally.top_speed, speed), world.tic + 1


@inlined
def tally_move(world: World, mobj: Mobj, tally: Tally, dx: int, dy: int) -> None:
    tally_distance(world, tally, dx, dy)
    tally.x, tally.y = mobj.x, mobj.y


@inlined
def note_leaving(world: World, mobj: Mobj) -> None:
    """The mobj is about to be teleported. How far it has come in this turn counts, but the jump will not."""
    if mobj.label != NONE:
        tally = world.tallies[mobj.label]
        dx, dy = int(wrapped(world, mobj.x - tally.x)), int(wrapped(world, mobj.y - tally.y))
        tally_move(world, mobj, tally, dx, dy)
        if world.setup.has_goal:
            note_goal(world, mobj, tally, dx, dy, world.tic + 1)


@inlined
def tally_turn(world: World, mobj: Mobj, had_momentum: bool) -> None:
    if mobj.label == NONE:
        return
    tally = world.tallies[mobj.label]
    dx, dy = int(wrapped(world, mobj.x - tally.x)), int(wrapped(world, mobj.y - tally.y))
    has_risen = mobj.z != tally.z and not mobj.intflags & MIF_FLY  # A flyer's bob does not count as moving.
    if had_momentum or dx != 0 or dy != 0 or has_risen:
        tally_move(world, mobj, tally, dx, dy)
    if world.setup.has_goal:
        note_goal(world, mobj, tally, dx, dy, world.tic + 1)
    if tally.is_driven:
        tally.coast_start, tally.coast_tic = tally.distance, world.tic + 1
    if tally.is_held_by_wall:
        tally.wall_hits += 1
    if tally.is_held_by_thing:
        tally.thing_hits += 1
    tally.is_driven = tally.is_held_by_wall = tally.is_held_by_thing = False
    if mobj.z <= mobj.floorz or mobj.intflags & MIF_REMOVED:
        note_landing(world, mobj)
    elif tally.air_since == NEVER:
        tally.air_since, tally.take_off_z = world.tic, tally.z
    tally.top_z, tally.z = max(tally.top_z, tally.z), mobj.z
