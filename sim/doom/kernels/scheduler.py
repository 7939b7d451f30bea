"""Advancing a batch: each world runs on the exact path until it can board the vector tier, or has finished.

Worlds keep their own clocks, so those that board together fill whole tiles however far each has got.
"""

from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import span
from ..state import LANES_IN_A_TILE, Fleet, World
from .boarding import alight, board, set_budget, tile_of
from .cues import take_cues
from .gliding import glide
from .tic import run_tic

SHORTEST_CALM = 3  # tics without a cue; fewer do not pay for boarding
WORTHWHILE_GLIDE = 12
LONGEST_DELAY = 64


@inlined
def _longer_delay(world: World) -> int:
    return min(2 * world.boarding_delay + 1, LONGEST_DELAY)


@inlined
def _delay_boarding(world: World) -> None:
    world.boarding_delay = _longer_delay(world)
    world.next_boarding = world.tic + world.boarding_delay


@part
def end_of_calm(world: World) -> int:
    """The next tic in which anything but a mobj's own motion may act."""
    return world.next_cue


@kernel
def _run_until_boarded(fleet: Fleet, world: World, until: int) -> None:
    until = min(until, world.setup.tics)
    world.may_cruise = len(fleet.tiles) > 0 and world.mobj_count > 1 and not world.setup.has_goal
    while world.tic < until:
        if world.tic >= world.next_cue:
            take_cues(world)
        calm = end_of_calm(world) - world.tic
        if world.awake_count == 0 and calm > 0:
            world.tic = min(until, world.tic + calm)
            continue
        if world.tic >= world.next_boarding and calm >= SHORTEST_CALM and len(fleet.tiles) > 0:
            if board(fleet, world, min(until - world.tic, calm)):
                return
            _delay_boarding(world)
        run_tic(world)


@kernel
def _glide_all(fleet: Fleet) -> None:
    tile_count = (fleet.lane_count + LANES_IN_A_TILE - 1) // LANES_IN_A_TILE
    for position in range(fleet.lane_count, tile_count * LANES_IN_A_TILE):
        tile, lane = tile_of(fleet, position)
        tile.budget[lane] = 0
    for tile in span(fleet.tiles, 0, tile_count):
        glide(tile, fleet.worlds[0].scratch.finepolar)


@inlined
def _agrees(fleet: Fleet, world: World) -> bool:
    """Whether all of the world's lanes got equally far. If not, their budget is cut to what all managed."""
    tile, lane = tile_of(fleet, world.first_lane)
    fewest = most = tile.tics[lane]
    budget = tile.budget[lane]
    for position in range(world.first_lane + 1, world.first_lane + world.lane_count):
        tile, lane = tile_of(fleet, position)
        fewest, most = min(fewest, tile.tics[lane]), max(most, tile.tics[lane])
    world.boarding_delay = _longer_delay(world) if fewest < min(budget, WORTHWHILE_GLIDE) else 0
    world.next_boarding = world.tic + fewest + world.boarding_delay
    if fewest < most:
        set_budget(fleet, world, fewest)
    return fewest == most


@kernel
def _land_all(fleet: Fleet) -> None:
    all_agree = True
    for world in fleet.worlds:
        if world.lane_count > 0 and not _agrees(fleet, world):
            all_agree = False
    if not all_agree:
        _glide_all(fleet)  # again, from the state at boarding
    for world in fleet.worlds:
        if world.lane_count > 0:
            tile, lane = tile_of(fleet, world.first_lane)
            if tile.tics[lane] > 0:
                alight(fleet, world, tile.tics[lane])
            world.lane_count = 0


def advance(fleet: Fleet, until: int) -> int:
    """Runs every world until its clock reads `until`, or its own last tic."""
    while True:
        fleet.lane_count = 0
        for world in fleet.worlds:
            _run_until_boarded(fleet, world, until)
        if fleet.lane_count == 0:
            return 0
        _glide_all(fleet)
        _land_all(fleet)
