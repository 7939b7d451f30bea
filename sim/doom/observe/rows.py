"""Writing states and outcomes as rows."""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined, kernel
from ..fixed import FRACUNIT, FULL_TURN
from ..play.fixed_math import has_momentum
from ..play.movement.z_movement import is_floating_to_target
from ..play.spawn import info_of, step_height
from ..play.states import is_idle
from ..state.flags import MF_CORPSE, MF_NOGRAVITY, MIF_CHASES, MIF_ONMOBJ, MIF_REMOVED
from ..state.mobj import Mobj
from ..state.tally import Rows, Tally
from ..state.world import Group, World


@inlined
def _in_units(length: int) -> float:
    """Adding zero turns a negative zero into a positive one, so that the rows do not depend on which it was."""
    return length / FRACUNIT + 0.0


@kernel
def _write_state(rows: Rows, world: World, mobj: Mobj) -> None:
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
    rows.goal_tic[row], rows.wall_hits[row], rows.thing_hits[row] = tally.goal_tic, tally.wall_hits, tally.thing_hits
    rows.removed[row], rows.unsimulated[row] = mobj.intflags & MIF_REMOVED != 0, tally.unsimulated
    rows.starts_in_void[row] = tally.starts_in_void


def write_outcomes(group: Group, first_world: int) -> int:
    """Adds a row for every labelled mobj that has existed."""
    rows = group.rows
    for position in range(len(group.worlds)):
        world = group.worlds[position]
        for tally in world.tallies:
            if tally.mobj != NONE:
                rows.world[rows.count] = first_world + position
                _write_state(rows, world, world.mobjs[tally.mobj])
                _write_outcomes(rows, world, world.mobjs[tally.mobj], tally)
                rows.count += 1
    return rows.count


def write_states(group: Group, tic: int) -> int:
    """Adds a row for every labelled mobj that exists, in the worlds that last until this tic."""
    rows = group.rows
    for position in range(len(group.worlds)):
        world = group.worlds[position]
        for tally in world.tallies:
            if world.tic == tic and tally.mobj != NONE and not world.mobjs[tally.mobj].intflags & MIF_REMOVED:
                rows.world[rows.count] = position
                _write_state(rows, world, world.mobjs[tally.mobj])
                rows.count += 1
    return rows.count
