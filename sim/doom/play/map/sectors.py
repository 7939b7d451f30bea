"""Finding sectors, and reading what they and their lines are like at present."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import span
from ....jit.structs import Table
from ...level.records import Level, Line, SectorDef
from ...state.world import World
from .blockmap_lines import column_of, is_on_grid, row_of
from .sides import point_on_line_side, point_on_node_side


@inlined
def root_node(level: Level) -> int:
    """With no nodes this is the complement of subsector 0, as it should be."""
    return len(level.nodes) - 1


@inlined
def descend_bsp(level: Level, child: int, x: int, y: int) -> int:
    while child >= 0:
        node = level.nodes[child]
        child = node.back if point_on_node_side(node, x, y) else node.front
    return ~child


@kernel
def point_in_subsector(level: Level, x: int, y: int) -> int:
    """Doom's R_PointInSubsector."""
    return descend_bsp(level, root_node(level), x, y)


@part
def sector_at(world: World, x: int, y: int) -> int:
    level = world.level
    return 0 if level.is_endless else level.subsectors[point_in_subsector(level, int(x), int(y))].sector


@kernel
def is_inside_map(world: World, x: int, y: int) -> bool:
    """The BSP gives the void to some sector too, but there a point is behind one of its subsector's segs."""
    level = world.level
    if level.is_endless or not is_on_grid(level, column_of(world, x), row_of(world, y)):
        return level.is_endless
    subsector = level.subsectors[point_in_subsector(level, int(x), int(y))]
    for seg in span(level.segs, subsector.first_seg, subsector.end_seg):
        line = level.lines[seg.line]
        is_on_line = (int(y) - line.y) * (line.dx >> 8) == (int(x) - line.x) * (line.dy >> 8)
        if point_on_line_side(world, line, x, y) != seg.is_on_back and not (is_on_line and line.back != NONE):
            return False
    return True


@inlined
def _first_with_tag(world: World, tag: int) -> int:
    tags, low, high = world.level.sorted_tags, 0, len(world.level.sorted_tags)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if tags[middle] < tag else (low, middle)
    return low


@kernel
def sectors_with_tag(world: World, tag: int) -> Table[int]:
    """Gives what repeated calls of P_FindSectorFromLineTag would: the sectors in rising order."""
    return span(world.level.sectors_by_tag, _first_with_tag(world, tag), _first_with_tag(world, tag + 1))


@inlined
def line_opening(world: World, line: Line) -> tuple[int, int]:
    """Doom's P_LineOpening, for a line that has a back. Gives the higher floor and the lower ceiling."""
    front, back = world.sectors[line.front], world.sectors[line.back]
    return max(front.floor, back.floor), min(front.ceiling, back.ceiling)


@inlined
def special_of(world: World, line: Line) -> int:
    """Gives a line's type as it now is."""
    return 0 if line.special == 0 else world.line_states[line.state].special


@inlined
def water_surface(world: World, sector: SectorDef) -> int:
    """Deep water has its surface at the floor of its control sector. Legacy's flats give a fixed one."""
    return world.sectors[sector.heightsec].floor if sector.has_water else sector.flat_surface
