"""A grid of 16-unit cells that cuts short most walks of the BSP, and knows how far each cell is from any line."""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.lanes import bits, load
from ...jit.primitives import i32, lowest_bit
from ..fixed import BLOCK_SHIFT, CELL_SHIFT, CELLS_ACROSS_A_BLOCK, FRACUNIT, INT_MAX, INT_MIN
from ..level.records import Cell, Fork, Level, Node
from ..play.map.blockmap_lines import bundles_at, column_of, row_of
from ..play.map.sectors import descend_bsp, point_in_subsector, root_node
from ..play.map.sides import BACK, FRONT, ON, point_on_node_side
from ..state.mobj import Mobj
from ..state.scratch import Box
from ..state.world import World

ROUNDING_MARGIN = 2 * FRACUNIT  # Beyond this size of a cross product, R_PointOnSide cannot round the other way.
UNKNOWN = 0
CELL, BLOCK = 1 << CELL_SHIFT, 1 << BLOCK_SHIFT
MOST_ROOM = 64 * FRACUNIT  # Wider mobjs are too rare to matter.
WIDEST_SEARCHED = 4 * MOST_ROOM  # In a world with a wider mobj, no short cut searches the blockmap.


@kernel
def _side_of_box(node: Node, box: Box) -> int:
    """Gives the side that every point of the box is surely on, or ON."""
    left, right, bottom, top = box.left - node.x, box.right - node.x, box.bottom - node.y, box.top - node.y
    if left != i32(left) or right != i32(right) or bottom != i32(bottom) or top != i32(top):
        return ON
    if node.dx == 0 or node.dy == 0:
        is_behind = point_on_node_side(node, box.left, box.bottom)
        return ON if is_behind != point_on_node_side(node, box.right, box.top) else BACK if is_behind else FRONT
    if (node.dx | node.dy) & (FRACUNIT - 1):  # The ports each round such a node in their own way.
        return ON
    dx, dy = node.dx >> 16, node.dy >> 16
    if min(bottom * dx, top * dx) - max(left * dy, right * dy) > ROUNDING_MARGIN:
        return BACK
    return FRONT if max(bottom * dx, top * dx) - min(left * dy, right * dy) < -ROUNDING_MARGIN else ON


@kernel
def survey_box(world: World, box: Box, top: int) -> int:
    """Gives what `Cell.known` would be for this box, in the tree below `top`."""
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


@inlined
def _room_around(world: World, box: Box, room: int) -> int:
    """Gives how far the box can grow on every side before it overlaps any line's bounding box, up to `room`."""
    level, west, south = world.level, max(box.left - room, INT_MIN), max(box.bottom - room, INT_MIN)
    east, north = min(box.right + room, INT_MAX), min(box.top + room, INT_MAX)
    first_row, last_row = max(row_of(world, box.bottom - room), 0), min(row_of(world, box.top + room), level.rows - 1)
    last_column = min(column_of(world, box.right + room), level.columns - 1)
    for column in range(max(column_of(world, box.left - room), 0), last_column + 1):
        for row in range(first_row, last_row + 1):
            for bundle in bundles_at(level, column, row):
                is_near = (load(bundle.left) < east) & (load(bundle.right) > west)
                lanes = bits(is_near & (load(bundle.bottom) < north) & (load(bundle.top) > south))
                while lanes:
                    lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
                    gap_in_x = max(bundle.left[lane] - box.right, box.left - bundle.right[lane])
                    gap_in_y = max(bundle.bottom[lane] - box.top, box.bottom - bundle.top[lane])
                    room = min(room, max(gap_in_x, gap_in_y))
    return room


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
    cell.room = _room_around(world, box, MOST_ROOM)
    known = survey_box(world, box, root_node(level))
    if known > 0:
        node = level.nodes[known - 1]
        fork.front, fork.back = survey_box(world, box, node.front), survey_box(world, box, node.back)
    cell.known = known


@inlined
def sector_by_cell(world: World, x: int, y: int) -> int:
    level, x, y = world.level, int(x), int(y)
    if level.is_endless:
        return 0
    index = _cell_at(level, x, y)
    if index == NONE or not world.has_short_cuts:
        return level.subsectors[point_in_subsector(level, x, y)].sector
    cell, fork = level.cells[index], level.forks[index]
    if cell.known == UNKNOWN:
        _survey_cell(world, cell, fork, x, y)
    known = cell.known
    if known > 0:
        further = fork.back if point_on_node_side(level.nodes[known - 1], x, y) else fork.front
        known = known if further == UNKNOWN else further  # Another thread may be in the middle of the survey.
    return ~known if known < 0 else level.subsectors[descend_bsp(level, known - 1, x, y)].sector


@kernel
def _survey_block(world: World, block: int, x: int, y: int) -> None:
    level, box = world.level, world.scratch.cell
    box.left, box.bottom = x - ((x - level.origin_x) & (BLOCK - 1)), y - ((y - level.origin_y) & (BLOCK - 1))
    box.right, box.top = box.left + BLOCK - 1, box.bottom + BLOCK - 1
    level.block_sectors[block] = survey_box(world, box, root_node(level))


@inlined
def sector_by_block(world: World, x: int, y: int) -> int:
    """The cells of a large map do not fit in the processor's cache, so the game first asks about the block."""
    level, column, row = world.level, column_of(world, x), row_of(world, y)
    if world.has_short_cuts and 0 <= column < level.columns and 0 <= row < level.rows:
        known = level.block_sectors[row * level.columns + column]
        if known < 0:
            return ~known
        if known == UNKNOWN:
            _survey_block(world, row * level.columns + column, x, y)
    return sector_by_cell(world, x, y)


@kernel
def is_box_open(world: World, mobj: Mobj, box: Box) -> bool:
    """Says whether the mobj would touch no line, and stay in its sector, with its centre anywhere in the box."""
    level = world.level
    if level.is_endless:
        return True
    if _cell_at(level, box.left, box.bottom) == NONE or _cell_at(level, box.right, box.top) == NONE:
        return False
    is_in_range = max(max(-box.left, box.right), max(-box.bottom, box.top)) + mobj.radius <= INT_MAX
    is_clear = is_in_range and _room_around(world, box, mobj.radius) >= mobj.radius
    return is_clear and survey_box(world, box, root_node(level)) == ~mobj.sector


@inlined
def is_open(world: World, mobj: Mobj, x: int, y: int) -> bool:
    """Says whether it is known already that the mobj would touch no line there, and stay in its sector."""
    level = world.level
    if level.is_endless:
        return True
    index = _cell_at(level, x, y)
    return index != NONE and level.cells[index].room >= mobj.radius and level.cells[index].known == ~mobj.sector
