"""A row for each tic of a game, with the player's state and sums over all mobjs and sectors.

Two games whose rows are equal are as good as identical. The sums are the ones that recordings of dsda-doom hold.
"""

from ...jit.compiler import inlined, kernel
from ...jit.primitives import copy, i32, span
from ..fast.scheduler import WORK_IN_A_CALL, advance
from ..fast.timers import run_timer
from ..state.checksum import Checksum
from ..state.flags import MIF_REMOVED
from ..state.mobj import Mobj
from ..state.world import Group, World

WORD = 0xFFFFFFFF
MOBJS_FOR_A_TURN = 8  # Adding up so many mobjs is about as much work as one mobj's turn.


@inlined
def _term(factor: int, value: int) -> int:
    return factor * i32(value) & WORD


@inlined
def _mobj_terms(mobj: Mobj) -> int:
    place = _term(0x9E3779B1, mobj.x) + _term(0x85EBCA77, mobj.y) + _term(0xC2B2AE3D, mobj.z)
    momentum = _term(0x27D4EB2F, mobj.momx) + _term(0x165667B1, mobj.momy) + _term(0xCC9E2D51, mobj.momz)
    return place + momentum + _term(0x1B873593, mobj.angle) + _term(0xE6546B65, mobj.health)


@inlined
def _state_terms(world: World, mobj: Mobj) -> int:
    """A short cut may have stopped the timer, which is then run on in a copy."""
    cache, state, tics = world.caches[mobj.index], mobj.state, mobj.tics
    if cache.has_stopped_timer and tics > 0:
        plain = world.scratch.mobj_before[0]
        copy(plain, mobj)
        run_timer(world, plain, world.tic - cache.timer_tic)
        state, tics = plain.state, plain.tics
    return 257 * world.states[state].number + tics


@inlined
def _weighted(index: int, terms: int) -> int:
    return _term(2 * index + 1, terms)


@kernel
def _write_sums(world: World, row: Checksum) -> None:
    count = mobj_sum = state_sum = sector_sum = 0
    for mobj in span(world.mobjs, 0, world.mobjs_used):
        if not mobj.intflags & MIF_REMOVED:
            count, kind = count + 1, world.mobjinfo[mobj.type].number
            mobj_sum += _weighted(kind, _mobj_terms(mobj))
            state_sum += _weighted(kind, _state_terms(world, mobj))
    for index in range(len(world.sectors)):
        sector = world.sectors[index]
        sector_sum += _weighted(index, _term(0x9E3779B1, sector.floor) + _term(0x85EBCA77, sector.ceiling))
    row.mobjs, row.mobj_sum, row.state_sum, row.sector_sum = count, mobj_sum, state_sum, sector_sum


@kernel
def _write_checksum(world: World, row: Checksum) -> None:
    player = world.players[0]
    mobj = world.mobjs[player.mobj]
    row.tic, row.randoms = world.tic, world.random_calls
    row.x, row.y, row.z, row.angle = mobj.x, mobj.y, mobj.z, mobj.angle
    row.momx, row.momy, row.momz = mobj.momx, mobj.momy, mobj.momz
    row.health, row.armor, row.weapon = player.health, player.armorpoints, player.readyweapon
    row.bullets, row.shells, row.cells, row.rockets = player.ammo[0], player.ammo[1], player.ammo[2], player.ammo[3]
    row.kills, row.items, row.secrets = player.killcount, player.itemcount, player.secretcount
    _write_sums(world, row)


def advance_with_checksums(group: Group, until: int) -> int:
    """Does what `advance` does, for a group of one world, and writes the row of each tic that it reaches."""
    world, work = group.worlds[0], 0
    _write_checksum(world, group.checksums[world.tic])
    while world.tic < min(until, world.setup.tics) and world.ending == 0:
        if work >= WORK_IN_A_CALL:
            return 1
        result = advance(group, world.tic + 1)
        if result > 1:
            return result
        _write_checksum(world, group.checksums[world.tic])
        work += world.scratch.work + (world.mobjs_used + len(world.sectors)) // MOBJS_FOR_A_TURN
    return 0
