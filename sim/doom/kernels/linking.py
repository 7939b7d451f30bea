"""Keeping track of where a mobj is: its sector, its block, and the sectors that its box touches."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import span
from ...jit.structs import Table
from ..state import Mobj, World
from .blocks import position_in, touched_lines
from .bsp import sector_at
from .neighbours import go_to_head_of_block


@inlined
def _share(world: World, mobj: Mobj) -> Table[int]:
    start = mobj.index * world.setup.touched_share
    return span(world.touched, start, start + world.setup.touched_share)


@inlined
def touched_sectors(world: World, mobj: Mobj) -> Table[int]:
    """Those with friction or a push; no others matter. The front of the engine's list comes last."""
    return span(_share(world, mobj), 0, mobj.touched_count)


@inlined
def _with_sector(world: World, sectors: Table[int], count: int, sector: int) -> int:
    if sector == NONE or not world.sectors[sector].is_tracked or count == len(sectors):
        return count
    if position_in(sectors, count, sector) < count:
        return count
    sectors[count] = sector
    return count + 1


@kernel
def _merge_touched(world: World, mobj: Mobj, lines: Table[int]) -> None:
    """Sectors still touched keep their order, and each new one goes to the front."""
    found, count = world.scratch.sectors, 0
    for index in lines:
        count = _with_sector(world, found, count, world.level.lines[index].front)
        count = _with_sector(world, found, count, world.level.lines[index].back)
    count = _with_sector(world, found, count, mobj.sector)

    share, kept = _share(world, mobj), 0
    for sector in touched_sectors(world, mobj):
        if position_in(found, count, sector) < count:
            share[kept] = sector
            kept += 1
    for sector in span(found, 0, count):
        kept = _with_sector(world, share, kept, sector)
    mobj.touched_count = kept


@inlined
def link(world: World, mobj: Mobj, lines: Table[int]) -> None:
    """Follows a change of x, y and sector. `lines` are those that the box now touches."""
    go_to_head_of_block(world, mobj)
    if world.setup.touched_share == 0:
        return
    if len(lines) > 0:
        _merge_touched(world, mobj, lines)
    else:
        mobj.touched_count = _with_sector(world, _share(world, mobj), 0, mobj.sector)


@part
def feel_floor(world: World, mobj: Mobj, surface: int) -> None:
    """Follows spawning and every successful move, for ports in which a mobj remembers what it trod on."""


@kernel
def put_at(world: World, mobj: Mobj, x: int, y: int) -> None:
    """Moves a mobj with no test, and leaves its heights alone."""
    mobj.x, mobj.y, mobj.sector = x, y, sector_at(world, x, y)
    mobj.is_in_the_open = False
    link(world, mobj, touched_lines(world, x, y, mobj.radius))
