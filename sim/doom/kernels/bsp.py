"""Finding sectors through the BSP tree."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import i32, span
from ..fixed import CELL_SHIFT, CELLS_ACROSS_A_BLOCK, FRACUNIT
from ..level.records import Cell, Fork, Level, Node
from ..state import Box, Mobj, World
from .blocks import room_around
from .sides import BACK, FRONT, ON, is_behind_line, is_behind_node

ROUNDING_MARGIN = 2 * FRACUNIT  # of a cross product; beyond it the node test cannot round the other way
UNKNOWN = 0
CELL = 1 << CELL_SHIFT
MOST_ROOM = 64 * FRACUNIT  # wider mobjs are too rare to matter


@inlined
def root(level: Level) -> int:
    """With no nodes this is the complement of subsector 0, as it should be."""
    return len(level.nodes) - 1


@inlined
def _descend(level: Level, child: int, x: int, y: int) -> int:
    while child >= 0:
        node = level.nodes[child]
        child = node.back if is_behind_node(node, x, y) else node.front
    return ~child


@kernel
def subsector_at(level: Level, x: int, y: int) -> int:
    return _descend(level, root(level), x, y)


@kernel
def _side_of_box(node: Node, box: Box) -> int:
    """The side that every point of the box is surely on, or ON."""
    left, right, bottom, top = box.left - node.x, box.right - node.x, box.bottom - node.y, box.top - node.y
    if left != i32(left) or right != i32(right) or bottom != i32(bottom) or top != i32(top):
        return ON
    if node.dx == 0 or node.dy == 0:
        is_behind = is_behind_node(node, box.left, box.bottom)
        return ON if is_behind != is_behind_node(node, box.right, box.top) else BACK if is_behind else FRONT
    if (node.dx | node.dy) & (FRACUNIT - 1):  # the ports round such a node each in their own way
        return ON
    dx, dy = node.dx >> 16, node.dy >> 16
    if min(bottom * dx, top * dx) - max(left * dy, right * dy) > ROUNDING_MARGIN:
        return BACK
    return FRONT if max(bottom * dx, top * dx) - min(left * dy, right * dy) < -ROUNDING_MARGIN else ON


@kernel
def _survey(world: World, box: Box, top: int) -> int:
    """What `Cell.known` would be for this box, in the tree below `top`."""
    level, waiting = world.level, world.scratch.nodes
    sector = first_split = NONE
    waiting[0], depth = top, 1
    while depth > 0:
        depth -= 1
        child = waiting[depth]
        while child >= 0:
            node = level.nodes[child]
            side = _side_of_box(node, box)
            if side == ON:
                first_split = child if first_split == NONE else first_split
                waiting[depth] = node.back
                depth += 1
            child = node.back if side == BACK else node.front
        if sector != NONE and sector != level.subsectors[~child].sector:
            return first_split + 1
        sector = level.subsectors[~child].sector
    return ~sector


@kernel
def is_within_sector(world: World, box: Box, sector: int) -> bool:
    return _survey(world, box, root(world.level)) == ~sector


@inlined
def _cell_at(level: Level, x: int, y: int) -> int:
    column, row = (int(x) - level.origin_x) >> CELL_SHIFT, (int(y) - level.origin_y) >> CELL_SHIFT
    columns = level.columns * CELLS_ACROSS_A_BLOCK
    return row * columns + column if 0 <= column < columns and 0 <= row < level.rows * CELLS_ACROSS_A_BLOCK else NONE


@kernel
def _survey_cell(world: World, cell: Cell, fork: Fork, x: int, y: int) -> None:
    level, box = world.level, world.scratch.cell
    box.left, box.bottom = x - ((x - level.origin_x) & (CELL - 1)), y - ((y - level.origin_y) & (CELL - 1))
    box.right, box.top = box.left + CELL - 1, box.bottom + CELL - 1
    cell.room = room_around(world, box, MOST_ROOM)
    known = _survey(world, box, root(level))
    if known > 0:
        node = level.nodes[known - 1]
        fork.front, fork.back = _survey(world, box, node.front), _survey(world, box, node.back)
    cell.known = known


@inlined
def sector_at(world: World, x: int, y: int) -> int:
    """The same as a walk from the root, which most cells cut short or spare."""
    level, x, y = world.level, int(x), int(y)
    if level.is_endless:
        return 0
    index = _cell_at(level, x, y)
    if index == NONE:
        return level.subsectors[subsector_at(level, x, y)].sector
    cell, fork = level.cells[index], level.forks[index]
    if cell.known == UNKNOWN:
        _survey_cell(world, cell, fork, x, y)
    known = cell.known
    if known > 0:
        known = fork.back if is_behind_node(level.nodes[known - 1], x, y) else fork.front
    return ~known if known < 0 else level.subsectors[_descend(level, known - 1, x, y)].sector


@inlined
def is_open(world: World, mobj: Mobj, x: int, y: int) -> bool:
    """Whether it is already known that the mobj would touch no line there, and be in the sector that it is in."""
    level = world.level
    if level.is_endless:
        return True
    index = _cell_at(level, x, y)
    return index != NONE and level.cells[index].room >= mobj.radius and level.cells[index].known == ~mobj.sector


@kernel
def is_inside_map(world: World, x: int, y: int) -> bool:
    """The BSP gives the void to some sector too, but there a point is behind one of its subsector's segs."""
    level = world.level
    subsector = level.subsectors[subsector_at(level, x, y)]
    for seg in span(level.segs, subsector.first_seg, subsector.end_seg):
        if is_behind_line(world, level.lines[seg.line], x, y) != seg.is_on_back:
            return False
    return True
