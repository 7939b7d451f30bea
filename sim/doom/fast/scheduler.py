"""Advancing a group. Each world runs on the exact path until its mobjs can be packed into lanes, or it has finished.

Worlds keep their own clocks, so those that are packed together fill whole tiles, however far each has got.
"""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import span
from ..fixed import MAXRADIUS
from ..play.events import take_cues
from ..play.setup_level import setup_level
from ..play.tic import run_tic
from ..state.caches import LANES_IN_A_TILE, MAX_SIMD_MOBJS
from ..state.world import Group, World
from .crowd_strides import strides_as_a_crowd
from .simd_pack import pack_world, set_budget, tile_of, unpack_world
from .simd_tics import run_tile
from .sleep import busy_thinkers

FEWEST_FREE_TICS = 3  # With fewer tics until the next event, packing does not pay.
WORTHWHILE_TICS = 12
LONGEST_DELAY = 64
WORK_IN_A_CALL = 200_000  # Python hears Ctrl-C only between calls, so a call ends after about so many turns.
WORK_OF_A_TILE = 100


@inlined
def _longer_delay(world: World) -> int:
    return min(2 * world.packing_delay + 1, LONGEST_DELAY)


@part
def next_outside_change(world: World) -> int:
    """Gives the next tic in which anything but the mobjs' own turns may act."""
    return world.next_cue


@part
def tries_stride(world: World, tics: int) -> bool:
    return strides_as_a_crowd(world, tics)


@inlined
def never_strides(world: World, tics: int) -> bool:
    return False


@part
def tries_packing(group: Group, world: World, tics: int) -> bool:
    if pack_world(group, world, tics):
        return True
    world.packing_delay = _longer_delay(world)
    world.next_packing = world.tic + world.packing_delay
    return False


@part
def run_tics(world: World, free_tics: int) -> None:
    """Runs one tic, or more. Nothing outside the world needs it for `free_tics`."""
    run_tic(world)


@kernel
def _run_until_packed(group: Group, world: World, until: int) -> None:
    until = min(until, world.setup.tics)
    while world.tic < until and world.overflow | world.ending == 0 and world.scratch.work < WORK_IN_A_CALL:
        if world.tic >= world.next_cue:
            take_cues(world)
        free_tics = next_outside_change(world) - world.tic
        world.scratch.work += 1 + busy_thinkers(world)
        if world.has_short_cuts and free_tics > 0 and world.ending == 0:
            if busy_thinkers(world) == 0:
                world.tic = min(until, world.tic + free_tics)
                continue
            if world.tic >= world.next_packing and free_tics >= FEWEST_FREE_TICS:
                is_crowd = busy_thinkers(world) > MAX_SIMD_MOBJS
                if is_crowd and tries_stride(world, min(until - world.tic, free_tics)):
                    continue
                if tries_packing(group, world, min(until - world.tic, free_tics)):
                    return
        run_tics(world, min(until - world.tic, free_tics))


@kernel
def _run_tiles(group: Group) -> None:
    world, tile_count = group.worlds[0], (group.lane_count + LANES_IN_A_TILE - 1) // LANES_IN_A_TILE
    for position in range(group.lane_count, tile_count * LANES_IN_A_TILE):
        tile, lane = tile_of(group, position)
        tile.budget[lane] = 0
    for tile in span(group.tiles, 0, tile_count):
        run_tile(tile, world.constants.finepolar)
    world.scratch.work += WORK_OF_A_TILE * tile_count


@inlined
def _lanes_agree(group: Group, world: World) -> bool:
    """Says whether all of the world's lanes got equally far. If not, their budget is cut to what all managed."""
    tile, lane = tile_of(group, world.first_lane)
    fewest = most = tile.tics[lane]
    budget = tile.budget[lane]
    for position in range(world.first_lane + 1, world.first_lane + world.lane_count):
        tile, lane = tile_of(group, position)
        fewest, most = min(fewest, tile.tics[lane]), max(most, tile.tics[lane])
    world.packing_delay = _longer_delay(world) if fewest < min(budget, WORTHWHILE_TICS) else 0
    world.next_packing = world.tic + fewest + world.packing_delay
    if fewest < most:
        set_budget(group, world, fewest)
    return fewest == most


@kernel
def _unpack_all(group: Group) -> None:
    all_agree = True
    for world in group.worlds:
        if world.lane_count > 0 and not _lanes_agree(group, world):
            all_agree = False
    if not all_agree:
        _run_tiles(group)  # They run again, from their state when they were packed.
    for world in group.worlds:
        if world.lane_count > 0:
            tile, lane = tile_of(group, world.first_lane)
            if tile.tics[lane] > 0:
                unpack_world(group, world, tile.tics[lane])
            world.lane_count = 0


@part
def run_lanes(group: Group) -> None:
    _run_tiles(group)
    _unpack_all(group)


@inlined
def never_packs(group: Group, world: World, tics: int) -> bool:
    return False


@inlined
def has_no_lanes(group: Group) -> None:
    """Binding this saves compiling the SIMD loop."""


@part
def finish_advancing(world: World) -> None:
    """A short cut that leaves something out of date puts it right here, before anything outside reads the world."""


def start(group: Group, has_short_cuts: int) -> int:
    """Loads every world. Gives the row of a crowd for which there is no room, or NONE."""
    for world in group.worlds:
        world.has_short_cuts = has_short_cuts != 0
        world.widest = 0 if has_short_cuts else MAXRADIUS
        crowded = setup_level(group, world)
        if crowded != NONE or world.overflow != 0:
            return crowded
        world.loaded_stamp = world.stamp
        world.standing_thinkers = int(world.setup.has_pushers) + int(world.setup.stores_friction)
        needs_whole_turns = world.setup.has_goal or len(world.point_pushers) > 0
        world.uses_open_floor = world.has_short_cuts and len(world.buckets) > 0 and not needs_whole_turns
    return NONE


@kernel
def advance(group: Group, until: int) -> int:
    """Runs every world until its clock reads `until`, or its own last tic.

    The lowest bit of the result says that it has to be called again. Above it are the pools that have overflowed.
    """
    scratch = group.worlds[0].scratch
    scratch.work = 0
    while scratch.work < WORK_IN_A_CALL:
        group.lane_count = 0
        for world in group.worlds:
            _run_until_packed(group, world, until)
        if group.lane_count == 0:
            break
        run_lanes(group)
    overflow = 0
    for world in group.worlds:
        finish_advancing(world)
        overflow |= world.overflow
    return overflow << 1 | int(scratch.work >= WORK_IN_A_CALL)
