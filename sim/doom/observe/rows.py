"""Writing states and outcomes as rows."""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import span
from ..fast.scheduler import WORK_IN_A_CALL, advance
from ..fixed import FRACUNIT, FULL_TURN
from ..play.fixed_math import has_momentum
from ..play.movement.z_movement import is_floating_to_target
from ..play.spawn import info_of, step_height
from ..play.states import is_idle
from ..state.flags import MF_CORPSE, MF_NOGRAVITY, MIF_CHASES, MIF_DOLL, MIF_ONMOBJ, MIF_REMOVED
from ..state.mobj import Mobj
from ..state.tally import Cause, Rows, Tally
from ..state.world import Ending, Function, Group, World
from .tallies import code_of


@inlined
def _in_units(length: int) -> float:
    """Adding zero turns a negative zero into a positive one, so that the rows do not depend on which it was."""
    return length / FRACUNIT + 0.0


@kernel
def write_state(rows: Rows, world: World, mobj: Mobj) -> None:
    row = rows.count
    rows.label[row], rows.tic[row], rows.health[row] = mobj.label, world.tic, mobj.health
    rows.x[row], rows.y[row], rows.z[row] = _in_units(mobj.x), _in_units(mobj.y), _in_units(mobj.z)
    rows.momx[row], rows.momy[row], rows.momz[row] = _in_units(mobj.momx), _in_units(mobj.momy), _in_units(mobj.momz)
    rows.angle[row] = mobj.angle * 360 / FULL_TURN


@inlined
def _has_stopped(world: World, mobj: Mobj, tally: Tally) -> bool:
    if mobj.intflags & MIF_REMOVED:
        return True
    if has_momentum(mobj) or 0 < world.tic <= tally.coast_tic:
        return False
    if mobj.intflags & MIF_CHASES and not (mobj.flags & MF_CORPSE or is_idle(world, mobj)):
        return False
    if mobj.z <= mobj.floorz or (mobj.intflags & MIF_ONMOBJ and tally.rest_tic < world.tic):
        return True
    return mobj.flags & MF_NOGRAVITY != 0 and not (is_floating_to_target(mobj) and tally.rest_tic == world.tic)


@inlined
def _write_outcomes(rows: Rows, world: World, mobj: Mobj, tally: Tally) -> None:
    row, has_stopped = rows.count, _has_stopped(world, mobj, tally)
    rows.distance[row], rows.top_speed[row] = _in_units(tally.distance), _in_units(tally.top_speed)
    top_z = max(tally.top_z, mobj.z)
    rows.top_z[row], rows.highest_ledge[row] = _in_units(top_z), _in_units(top_z + step_height(world, mobj))
    rows.air_distance[row] = _in_units(tally.air_distance)
    rows.stop_tic[row] = tally.rest_tic if has_stopped else NONE
    rows.coast_distance[row] = _in_units(tally.distance - tally.coast_start) if has_stopped else NONE
    rows.coast_tics[row] = max(tally.rest_tic - tally.coast_tic, 0) if has_stopped else NONE
    rows.air_tics[row] = tally.air_tics + max(world.tic - tally.air_since, 0)
    fall = max(tally.longest_fall, 0 if tally.air_since == NEVER else tally.take_off_z - mobj.z)
    rows.longest_fall[row], rows.fell[row] = _in_units(fall), fall > info_of(world, mobj).step_height
    rows.wall_hits[row], rows.thing_hits[row] = tally.wall_hits, tally.thing_hits
    rows.removed[row] = mobj.intflags & MIF_REMOVED != 0
    rows.starts_in_void[row] = tally.starts_in_void


@inlined
def is_cut_short(world: World) -> bool:
    """Says whether the world has ended in a tic whose results cannot be trusted."""
    return world.ending == Ending.UNSIMULATED or world.ending == Ending.OVERFLOW


@inlined
def _write_ending(rows: Rows, world: World, tally: Tally) -> None:
    row, last_tic = rows.count, max(world.tic - int(is_cut_short(world)), 0)
    has_exited = world.ending == Ending.EXIT or world.ending == Ending.SECRET_EXIT
    rows.last_tic[row], rows.ending[row], rows.exit_tic[row] = last_tic, world.ending, last_tic if has_exited else NONE
    goal_tic = rows.exit_tic[row] if world.setup.seeks_exit else tally.goal_tic
    rows.goal_tic[row] = goal_tic if goal_tic <= last_tic else NONE
    rows.death_tic[row] = tally.death_tic if tally.death_tic <= last_tic else NONE
    if world.ending == Ending.OVERFLOW:
        rows.unsimulated[row] = world.unsimulated if world.unsimulated != 0 else code_of(Cause.TOO_MANY_MOBJS, 0)
    elif world.ending == Ending.UNSIMULATED:
        rows.unsimulated[row] = world.unsimulated if world.unsimulated != 0 else code_of(Cause.ENGINE_OVERRUN, 0)
    else:
        rows.unsimulated[row] = tally.unsimulated


@inlined
def _write_score(rows: Rows, world: World, mobj: Mobj) -> None:
    row = rows.count
    rows.kills[row] = rows.items[row] = rows.secrets[row] = rows.damage_taken[row] = NONE
    if world.setup.plays_game and mobj.player != NONE and not mobj.intflags & MIF_DOLL:
        player = world.players[mobj.player]
        rows.kills[row], rows.items[row], rows.secrets[row] = player.killcount, player.itemcount, player.secretcount
        rows.damage_taken[row] = player.damage_taken


@inlined
def write_outcome_row(rows: Rows, world: World, tally: Tally) -> None:
    write_state(rows, world, world.mobjs[tally.mobj])
    _write_outcomes(rows, world, world.mobjs[tally.mobj], tally)
    _write_ending(rows, world, tally)
    _write_score(rows, world, world.mobjs[tally.mobj])


def write_outcomes(group: Group, first_world: int) -> int:
    """Adds a row for every labelled mobj that has existed."""
    rows = group.rows
    for position in range(len(group.worlds)):
        world = group.worlds[position]
        for tally in world.tallies:
            if tally.mobj != NONE:
                rows.world[rows.count] = first_world + position
                write_outcome_row(rows, world, tally)
                rows.count += 1
    return rows.count


@inlined
def _write_later_mobjs(rows: Rows, world: World, position: int) -> None:
    """Adds a row for each mobj that the game has spawned since the level was loaded."""
    for thinker in span(world.thinkers, world.loaded_thinkers, world.thinker_count):
        if thinker.function == Function.MOBJ and world.mobjs[thinker.index].label == NONE:
            mobj = world.mobjs[thinker.index]
            rows.world[rows.count], rows.serial[rows.count], rows.type[rows.count] = position, mobj.serial, mobj.type
            write_state(rows, world, mobj)
            rows.count += 1


@inlined
def _write_states(group: Group, tic: int) -> int:
    """Adds a row for every labelled mobj that exists, in the worlds that last until this tic. Says how many."""
    rows, before = group.rows, group.rows.count
    for position in range(len(group.worlds)):
        world = group.worlds[position]
        if world.tic != tic or (tic > 0 and is_cut_short(world)):
            continue
        for tally in world.tallies:
            if tally.mobj != NONE and not world.mobjs[tally.mobj].intflags & MIF_REMOVED:
                rows.world[rows.count] = position
                write_state(rows, world, world.mobjs[tally.mobj])
                rows.count += 1
        if world.setup.plays_game:
            _write_later_mobjs(rows, world, position)
    return rows.count - before


def write_trace(group: Group, end: int) -> int:
    """Writes each tic's rows, as `BaseGroup.write_trace` describes. It pauses for Ctrl-C and for a full pool."""
    rows, work = group.rows, 0
    while True:
        written = _write_states(group, rows.next_tic)
        rows.next_tic += 1
        if written == 0 or rows.next_tic == end or work >= WORK_IN_A_CALL or advance(group, rows.next_tic) != 0:
            return written
        work += group.worlds[0].scratch.work + written
