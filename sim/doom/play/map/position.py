"""Linking a mobj to its place: Doom's P_SetThingPosition and P_UnsetThingPosition."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.structs import Table
from ...state.flags import MF_NOSECTOR
from ...state.mobj import Mobj
from ...state.world import World
from .blockmap_lines import touched_lines
from .blockmap_things import FAR, go_to_head_of_block, leave_block, show_position
from .sectors import sector_at
from .touching import create_sector_node_list, keep_sectors


@part
def note_link(world: World, mobj: Mobj) -> None:
    """Follows every linking of a mobj, in a family whose tests can be interrupted."""


@inlined
def link_thing(world: World, mobj: Mobj, x: int, y: int, sector: int, lines: Table[int]) -> None:
    """Moves a mobj to a place whose sector and touched lines are known already."""
    link = world.links[mobj.index]
    keeps_only_sector = len(lines) == 0 and not link.touches_lines and sector == mobj.sector and mobj.touching != NONE
    mobj.x, mobj.y, mobj.sector, link.touches_lines = x, y, sector, len(lines) > 0
    go_to_head_of_block(world, mobj)
    note_link(world, mobj)
    if len(world.sector_nodes) > 0 and (not keeps_only_sector or mobj.flags & MF_NOSECTOR):
        create_sector_node_list(world, mobj, lines)


@kernel
def set_thing_position(world: World, mobj: Mobj, x: int, y: int) -> None:
    """Moves a mobj with no test, and leaves its heights alone.

    Boom's and MBF's P_CreateSecNodeList leave the mobj in tmthing, so a slam that drops an item ends on the item.
    """
    link_thing(world, mobj, x, y, sector_at(world, x, y), touched_lines(world, x, y, mobj.radius))
    if world.rules.drops_hijack_slams and not mobj.flags & MF_NOSECTOR:
        world.scratch.probe.thing = mobj.index


@inlined
def unset_thing_position(world: World, mobj: Mobj) -> None:
    leave_block(world, world.links[mobj.index])
    if mobj.touching != NONE:
        keep_sectors(world, mobj, 0)


@kernel
def displace_thing(world: World, mobj: Mobj, x: int, y: int) -> None:
    """Sets x and y without linking, as the engine does in a few places. The mobj stays in its block and sectors."""
    mobj.x, mobj.y = x, y
    link = world.links[mobj.index]
    if link.bucket != NONE:
        show_position(world, mobj, link)
        offset = max(abs(int(x) - link.x), abs(int(y) - link.y))
        world.widest = max(world.widest, min(mobj.radius + offset, FAR))


@part
def feel_floor(world: World, mobj: Mobj, surface: int) -> None:
    """Follows spawning and every successful move, in a port whose mobjs remember what they trod on."""
