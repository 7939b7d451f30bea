"""Writing states and outcomes as rows."""

from ...batch.values import NEVER, NONE
from ...jit.compiler import inlined
from ..fixed import FRACUNIT, FULL_TURN
from ..state import Fleet, Mobj, Rows, World
from .arithmetic import has_momentum
from .walking import is_floating_to_target


@inlined
def _write_state(rows: Rows, world: World, mobj: Mobj) -> None:
    row = rows.count
    rows.label[row], rows.tic[row], rows.health[row] = mobj.label, world.tic, mobj.health
    rows.x[row], rows.y[row], rows.z[row] = mobj.x / FRACUNIT, mobj.y / FRACUNIT, mobj.z / FRACUNIT
    rows.momx[row], rows.momy[row], rows.momz[row] = mobj.momx / FRACUNIT, mobj.momy / FRACUNIT, mobj.momz / FRACUNIT
    rows.angle[row] = mobj.angle * 360 / FULL_TURN


@inlined
def _has_stopped(world: World, mobj: Mobj) -> bool:
    if mobj.is_removed:
        return True
    if has_momentum(mobj) or 0 < world.tic <= mobj.coast_tic:
        return False
    if mobj.is_chasing and not (mobj.is_corpse or mobj.is_idle):
        return False
    is_drifting = is_floating_to_target(mobj) and mobj.rest_tic == world.tic
    return (
        mobj.z <= mobj.floorz
        or (mobj.is_on_thing and mobj.rest_tic < world.tic)
        or (mobj.is_weightless and not is_drifting)
    )


@inlined
def _write_outcomes(rows: Rows, world: World, mobj: Mobj) -> None:
    row, has_stopped = rows.count, _has_stopped(world, mobj)
    rows.distance[row], rows.top_speed[row] = mobj.distance / FRACUNIT, mobj.top_speed / FRACUNIT
    top_z = max(mobj.top_z, mobj.z)
    rows.top_z[row], rows.highest_ledge[row] = top_z / FRACUNIT, (top_z + mobj.step_height) / FRACUNIT
    rows.air_distance[row] = mobj.air_distance / FRACUNIT
    rows.stop_tic[row] = mobj.rest_tic if has_stopped else NONE
    rows.coast_distance[row] = (mobj.distance - mobj.coast_start) / FRACUNIT if has_stopped else NONE
    rows.coast_tics[row] = max(mobj.rest_tic - mobj.coast_tic, 0) if has_stopped else NONE
    rows.air_tics[row] = mobj.air_tics + max(world.tic - mobj.air_since, 0)
    fall = max(mobj.longest_fall, 0 if mobj.air_since == NEVER else mobj.take_off_z - mobj.z)
    rows.longest_fall[row], rows.fell[row] = fall / FRACUNIT, fall > world.kinds[mobj.kind].step_height
    rows.goal_tic[row] = mobj.goal_tic
    rows.wall_hits[row], rows.thing_hits[row] = mobj.wall_hits, mobj.thing_hits
    rows.removed[row], rows.unsimulated[row] = mobj.is_removed, mobj.unsimulated


def write_outcomes(fleet: Fleet, first_world: int) -> int:
    """Adds a row for every labelled mobj that has existed."""
    rows = fleet.rows
    for position in range(len(fleet.worlds)):
        world = fleet.worlds[position]
        for index in world.labelled:
            if index != NONE:
                rows.world[rows.count] = first_world + position
                _write_state(rows, world, world.mobjs[index])
                _write_outcomes(rows, world, world.mobjs[index])
                rows.count += 1
    return rows.count


def write_states(fleet: Fleet, tic: int) -> int:
    """Adds a row for every labelled mobj that exists, in the worlds that last until this tic."""
    rows = fleet.rows
    for position in range(len(fleet.worlds)):
        world = fleet.worlds[position]
        for index in world.labelled:
            if world.tic == tic and index != NONE and not world.mobjs[index].is_removed:
                rows.world[rows.count] = position
                _write_state(rows, world, world.mobjs[index])
                rows.count += 1
    return rows.count
