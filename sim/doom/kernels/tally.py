"""Outcomes, gathered as the run goes. Nothing here affects movement."""

from ...batch.values import NEVER
from ...jit.compiler import inlined
from ...jit.primitives import i32, length
from ..state import Mobj, World
from .goals import note_goal
from .waking import next_turn_tic, stir


@inlined
def note_coast(world: World, mobj: Mobj) -> None:
    mobj.coast_start, mobj.coast_tic = mobj.distance, next_turn_tic(world, mobj)


@inlined
def note_push(world: World, mobj: Mobj) -> None:
    """Momentum has come from outside, so coasting begins afresh."""
    stir(world, mobj)
    note_coast(world, mobj)


@inlined
def note_unsimulated(mobj: Mobj, code: int) -> None:
    if mobj.unsimulated == 0:
        mobj.unsimulated = code


@inlined
def mark_position(mobj: Mobj) -> None:
    mobj.tallied_x, mobj.tallied_y, mobj.tallied_z = mobj.x, mobj.y, mobj.z


@inlined
def end_flight(world: World, mobj: Mobj) -> None:
    if mobj.air_since != NEVER:
        mobj.air_tics += world.tic - mobj.air_since
        mobj.air_since, mobj.longest_fall = NEVER, max(mobj.longest_fall, mobj.take_off_z - mobj.z)


@inlined
def tally_move(world: World, mobj: Mobj, dx: int, dy: int) -> None:
    speed = length(i32(dx), i32(dy))
    mobj.distance += speed
    if mobj.air_since != NEVER:
        mobj.air_distance += speed
    mobj.top_speed = max(mobj.top_speed, speed)
    mobj.tallied_x, mobj.tallied_y, mobj.rest_tic, mobj.is_stirred = mobj.x, mobj.y, world.tic + 1, True


@inlined
def tally_turn(world: World, mobj: Mobj, had_momentum: bool) -> None:
    dx, dy = i32(mobj.x - mobj.tallied_x), i32(mobj.y - mobj.tallied_y)
    has_risen = mobj.z != mobj.tallied_z and not mobj.is_flying  # a flyer's bob does not count as moving
    if had_momentum or dx != 0 or dy != 0 or has_risen:
        tally_move(world, mobj, dx, dy)
    if world.setup.has_goal:
        note_goal(world, mobj, world.tic + 1)
    if mobj.is_driven:
        mobj.coast_start, mobj.coast_tic = mobj.distance, world.tic + 1
    if mobj.is_held_by_wall:
        mobj.wall_hits += 1
    if mobj.is_held_by_thing:
        mobj.thing_hits += 1
    mobj.is_driven = mobj.is_held_by_wall = mobj.is_held_by_thing = False
    if mobj.z > mobj.floorz and not mobj.is_removed:
        if mobj.air_since == NEVER:
            mobj.air_since, mobj.take_off_z = world.tic, mobj.tallied_z
            world.next_boarding = 0  # whatever kept it from gliding on the ground may not in the air
    else:
        end_flight(world, mobj)
    mobj.top_z, mobj.tallied_z = max(mobj.top_z, mobj.tallied_z), mobj.z
