"""Building stairs: Doom's EV_BuildStairs and Boom's EV_DoGenStairs."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.structs import Table
from ...state.specials import Effect, LineType, LiveWorld, Mover
from .movers import flat_of, is_busy, start_mover
from .searches import lines_of

UNSIGNED = 0xFFFFFFFF


@inlined
def _is_taken(world: LiveWorld, sector: int, kind: LineType) -> bool:
    return is_busy(world, sector, True) or (kind.is_generalised and world.stair_steps[sector].lock != NONE)


@inlined
def _next_step(world: LiveWorld, sector: int, kind: LineType, flat: int) -> tuple[int, int]:
    """Gives the sector of the next step or NONE, and how many steps above this one its goal is."""
    rise, rules = 1, world.rules
    for index in lines_of(world, sector):
        line = world.level.lines[index]
        if line.front != sector or line.back == NONE or not (line.is_two_sided or kind.is_generalised):
            continue
        if kind.ignores_flats or flat_of(world, line.back, True) == flat:
            if not _is_taken(world, line.back, kind):
                return line.back, rise
            rise += rules.busy_generalised_steps_add_height if kind.is_generalised else rules.busy_steps_add_height
    return NONE, 0


@kernel
def _build_chain(world: LiveWorld, first: int, kind: LineType) -> int:
    """Gives the sector of the last step."""
    flat, goal = flat_of(world, first, True), world.sectors[first].floor
    sector, last, rise = first, first, 1
    while sector != NONE:
        goal += rise * kind.offset
        step = start_mover(world, Effect.FLOOR.value, sector, kind, goal)
        if kind.is_generalised:
            step.holds_lock, world.stair_steps[sector].lock = True, first
        elif world.rules.stairs_always_hurt:
            step.crushes = step.is_undone_though_crushing = True
        last = sector
        sector, rise = _next_step(world, sector, kind, flat)
    return last


@inlined
def _place_to_resume(world: LiveWorld, tagged: Table[int], last: int) -> int:
    """Doom goes on from the last step. MBF follows its hash chain of tags from there, which may be another chain."""
    count, tag = len(world.sectors), world.sector_defs[tagged[0]].tag
    if (
        world.rules.stairs_follow_tag_chains
        and (world.sector_defs[last].tag & UNSIGNED) % count != (tag & UNSIGNED) % count
    ):
        return len(tagged)
    low, high = 0, len(tagged)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if tagged[middle] <= last else (low, middle)
    return low


@kernel
def build_stairs(world: LiveWorld, tagged: Table[int], kind: LineType) -> bool:
    has_acted, place = False, 0
    while place < len(tagged):
        last = tagged[place]
        if not _is_taken(world, last, kind):
            has_acted, last = True, _build_chain(world, last, kind)
        resumes = world.rules.stairs_resume_from_last_step and not kind.is_generalised
        place = _place_to_resume(world, tagged, last) if resumes else place + 1
    return has_acted


@kernel
def release_step(world: LiveWorld, step: Mover) -> None:
    """The locks of a chain of generalised stairs are lifted when the last of its steps arrives."""
    chain, step.holds_lock = world.stair_steps[step.sector].lock, False
    for other in world.movers:
        if other.holds_lock and world.stair_steps[other.sector].lock == chain:
            return
    for sector in world.stair_steps:
        if sector.lock == chain:
            sector.lock = NONE
