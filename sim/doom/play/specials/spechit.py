"""Doom's overflow of `spechit`, as dsda-doom's SpechitOverrun imitates it.

The ninth and later special lines of a test are written over the variables that follow the list in memory.
"""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, usual
from ....jit.primitives import i32
from ....jit.structs import Table
from ...level.records import Line
from ...state.mobj import Mobj
from ...state.world import World
from ..map.blockmap_lines import blocks_under, bundles_at
from ..map.check_lines import check_line, check_lines
from ..map.sides import point_on_line_side

MAXSPECIALCROSS = 8
ADDRESS_OF_LINES, SIZE_OF_A_LINE = 0x01C09C98, 62
OVERWRITES_NOFIT, OVERWRITES_CRUSHCHANGE = 13, 14

Edges = tuple[int, int, int, int]  # These are the top, bottom, left and right of a box, in the order of tmbbox.
check_lines_within_list = usual(check_lines)


@inlined
def _touches(world: World, line: Line, box: Edges) -> bool:
    """This is the start of PIT_CheckLine, for a box that may be inside out."""
    top, bottom, left, right = box
    if right <= line.left or left >= line.right or top <= line.bottom or bottom >= line.top:
        return False
    if line.dx == 0 or line.dy == 0:
        return True
    upper_x, lower_x = (left, right) if (line.dx < 0) == (line.dy < 0) else (right, left)
    return point_on_line_side(world, line, upper_x, top) != point_on_line_side(world, line, lower_x, bottom)


@inlined
def _first_reading(world: World, wanted: int, x: int, y: int, radius: int) -> int:
    """Gives how many entries of the blockmap a test reads before it first comes to a line."""
    (columns, rows), count = blocks_under(world, x, y, radius), 0
    for column in columns:
        for row in rows:
            for bundle in bundles_at(world.level, column, row):
                for index in bundle.line:
                    if index == wanted:
                        return count
                    count += 1
    return count


@inlined
def _overwrite(world: World, box: Edges, line: int) -> Edges:
    (top, bottom, left, right), listed = box, world.scratch.probe.numspechit
    edge, address = listed - MAXSPECIALCROSS, ADDRESS_OF_LINES + SIZE_OF_A_LINE * line
    world.scratch.nofit |= listed == OVERWRITES_NOFIT
    world.scratch.crushchange |= listed == OVERWRITES_CRUSHCHANGE
    top, bottom = address if edge == 1 else top, address if edge == 2 else bottom
    return top, bottom, address if edge == 3 else left, address if edge == 4 else right


@kernel
def _check_lines_in_changing_box(world: World, mobj: Mobj, x: int, y: int) -> bool:
    radius, count = mobj.radius, 0
    box = i32(y + radius), i32(y - radius), i32(x - radius), i32(x + radius)
    columns, rows = blocks_under(world, x, y, radius)
    for column in columns:
        for row in rows:
            for bundle in bundles_at(world.level, column, row):
                for index in bundle.line:
                    is_touched = index != NONE and _touches(world, world.level.lines[index], box)
                    if is_touched and _first_reading(world, index, x, y, radius) == count:
                        listed = world.scratch.probe.numspechit
                        if not check_line(world, mobj, index, x, y):
                            return False
                        if world.scratch.probe.numspechit > listed:
                            box = _overwrite(world, box, index)
                    count += 1
    return True


@inlined
def check_lines_with_overflow(world: World, mobj: Mobj, lines: Table[int], x: int, y: int) -> bool:
    if len(lines) > MAXSPECIALCROSS and world.rules.spechit_overflows:
        return _check_lines_in_changing_box(world, mobj, x, y)
    return check_lines_within_list(world, mobj, lines, x, y)
