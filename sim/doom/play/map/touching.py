"""The sectors that each mobj touches: Boom's P_CreateSecNodeList.

Only sectors that are marked `is_tracked` are listed, since touching any other has no effect.
"""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import span
from ....jit.structs import Table
from ...state.flags import MF_NOBLOCKMAP, MF_NOSECTOR, MIF_REMOVED
from ...state.mobj import Mobj
from ...state.world import Pool, World
from .blockmap_lines import position_in


@kernel
def _join_sector(world: World, index: int) -> None:
    """A sector's list has the mobj that began to touch it last at its head."""
    nodes = world.sector_nodes
    node, previous = nodes[index], NONE
    following = world.touching[node.sector]
    while following != NONE and nodes[following].stamp > node.stamp:  # Only shared scenery joins late.
        previous, following = following, nodes[following].next_mobj
    node.previous_mobj, node.next_mobj = previous, following
    if previous == NONE:
        world.touching[node.sector] = index
    else:
        nodes[previous].next_mobj = index
    if following != NONE:
        nodes[following].previous_mobj = index


@inlined
def _add_node(world: World, mobj: Mobj, sector: int) -> None:
    """Boom's P_AddSecnode. The new sector goes to the front of the mobj's list."""
    index = world.free_node
    if index != NONE:
        world.free_node = world.sector_nodes[index].next_sector
    elif world.nodes_used < len(world.sector_nodes):
        index = world.nodes_used
        world.nodes_used += 1
    else:
        world.overflow |= Pool.SECTOR_NODES.value
        return
    node = world.sector_nodes[index]
    node.sector, node.mobj, node.next_sector, node.visited = sector, mobj.index, mobj.touching, False
    node.stamp = world.stamp if mobj.flags & MF_NOBLOCKMAP else world.links[mobj.index].stamp
    mobj.touching = index
    if len(world.touching) > 0:
        _join_sector(world, index)


@inlined
def _free_node(world: World, index: int) -> None:
    """Boom's P_DelSecnode, for a node that has been taken out of its mobj's list."""
    nodes = world.sector_nodes
    node = nodes[index]
    if len(world.touching) > 0:
        if node.previous_mobj == NONE:
            world.touching[node.sector] = node.next_mobj
        else:
            nodes[node.previous_mobj].next_mobj = node.next_mobj
        if node.next_mobj != NONE:
            nodes[node.next_mobj].previous_mobj = node.previous_mobj
    node.next_sector, world.free_node = world.free_node, index


@kernel
def keep_sectors(world: World, mobj: Mobj, count: int) -> None:
    """Makes the mobj touch the first `count` sectors of the scratch. Those that it touches already keep their order."""
    found, previous, index = world.scratch.sectors, NONE, mobj.touching
    while index != NONE:
        following = world.sector_nodes[index].next_sector
        position = position_in(found, count, world.sector_nodes[index].sector)
        if position < count:
            found[position], previous = NONE, index
        else:
            _free_node(world, index)
            if previous == NONE:
                mobj.touching = following
            else:
                world.sector_nodes[previous].next_sector = following
        index = following
    for sector in span(found, 0, count):
        if sector != NONE:
            _add_node(world, mobj, sector)


@inlined
def _with_sector(world: World, count: int, sector: int) -> int:
    found = world.scratch.sectors
    if sector == NONE or not world.sector_defs[sector].is_tracked or position_in(found, count, sector) < count:
        return count
    found[count] = sector
    return count + 1


@kernel
def create_sector_node_list(world: World, mobj: Mobj, lines: Table[int]) -> None:
    """`lines` are those that the mobj's box now touches."""
    count = 0
    if not (mobj.flags & MF_NOSECTOR or mobj.intflags & MIF_REMOVED):
        for index in lines:
            count = _with_sector(world, count, world.level.lines[index].front)
            count = _with_sector(world, count, world.level.lines[index].back)
        count = _with_sector(world, count, mobj.sector)
    if count > 0 or mobj.touching != NONE:
        keep_sectors(world, mobj, count)


@inlined
def follow_node(world: World, node: int) -> tuple[int, int]:
    """Gives the sector of a node in a mobj's list, and the next node. The list starts at `Mobj.touching`."""
    return world.sector_nodes[node].sector, world.sector_nodes[node].next_sector
