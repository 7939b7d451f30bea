"""A test that goes on after it has ripped a thing, or has set off a touchy one.

The engine has one record of the latest test. Spawning blood, or waking the victim, changes the place, the box and even
the mover in that record, and the rest of the test uses them as they are. Before MBF21 it also skips the lines that the
last inner test, trace or line of sight has read.
"""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ....jit.primitives import i32
from ....jit.structs import Table
from ...level.records import Line
from ...state.flags import MF_NOSECTOR
from ...state.game import GameWorld
from ...state.mobj import Mobj
from ..map.blockmap_lines import blocks_under, bundles_at
from ..map.blockmap_things import Footprint
from ..map.check_lines import check_line
from ..map.sides import box_straddles_line
from ..specials.spechit import check_lines_with_overflow


@inlined
def begin_interruption(world: GameWorld) -> int:
    """Gives the sector at the test's true destination, which the engine works out again when it links the mover."""
    world.scratch.interruptions += 1
    return world.scratch.probe.sector


@inlined
def end_interruption(world: GameWorld, sector: int) -> None:
    world.scratch.interruptions -= 1
    world.scratch.probe.sector, world.scratch.probe.was_interrupted = sector, True


@inlined
def forget_lines_read(world: GameWorld) -> None:
    world.scratch.validcount += 1


@inlined
def mark_line_read(world: GameWorld, index: int) -> None:
    if world.scratch.interruptions > 0 and index != NONE:
        world.scratch.line_marks[index] = world.scratch.validcount


@inlined
def move_test_to(world: GameWorld, mobj: Mobj) -> None:
    """Boom's P_CreateSecNodeList works in the record of the latest test."""
    if world.scratch.interruptions > 0 and world.rules.links_move_tests and not mobj.flags & MF_NOSECTOR:
        probe = world.scratch.probe
        probe.x, probe.y, probe.radius = i32(mobj.x), i32(mobj.y), mobj.radius


@inlined
def resume_from_record(world: GameWorld, mover: Mobj, box: Footprint) -> tuple[Mobj, Footprint]:
    probe = world.scratch.probe
    if not probe.was_interrupted:
        return mover, box
    x, y = box.x + i32(probe.x - box.x), box.y + i32(probe.y - box.y)
    return world.mobjs[probe.thing], Footprint(probe.thing, x, y, world.mobjs[probe.thing].radius)


@inlined
def _touches(world: GameWorld, line: Line, x: int, y: int, radius: int) -> bool:
    overlaps = x + radius > line.left and x - radius < line.right and y + radius > line.bottom and y - radius < line.top
    return overlaps and box_straddles_line(world, line, x, y, radius)


@kernel
def _check_unread_lines(world: GameWorld) -> bool:
    """This is the second half of P_CheckPosition as the engine has it, with a mark on each line that is read."""
    scratch, probe = world.scratch, world.scratch.probe
    scratch.validcount += world.rules.tests_reread_lines
    columns, rows = blocks_under(world, probe.x, probe.y, probe.radius)
    for column in columns:
        for row in rows:
            for bundle in bundles_at(world.level, column, row):
                for index in bundle.line:
                    if index == NONE or scratch.line_marks[index] == scratch.validcount:
                        continue
                    scratch.line_marks[index] = scratch.validcount
                    is_touched = _touches(world, world.level.lines[index], probe.x, probe.y, probe.radius)
                    if is_touched and not check_line(world, world.mobjs[probe.thing], index, probe.x, probe.y):
                        return False
    return True


@inlined
def check_lines_in_game(world: GameWorld, mobj: Mobj, lines: Table[int], x: int, y: int) -> bool:
    if (world.scratch.probe.was_interrupted or world.scratch.interruptions > 0) and not world.level.is_endless:
        return _check_unread_lines(world)
    return check_lines_with_overflow(world, mobj, lines, x, y)
