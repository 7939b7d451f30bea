"""The second half of P_CheckPosition: the lines at a destination."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import fixed_mul, i32
from ....jit.structs import Table
from ...fixed import FRACUNIT
from ...level.records import Line
from ...state.flags import MF_BOUNCES, MF_FLOAT, MF_FRIEND, MF_MISSILE
from ...state.mobj import Mobj
from ...state.scratch import Probe
from ...state.world import World
from ..spawn import info_of
from .sectors import line_opening, special_of
from .sides import box_straddles_line

RAILING_HEIGHT = 32 * FRACUNIT


@kernel
def already_touches(world: World, mobj: Mobj, line: Line) -> bool:
    """This is the opposite of MBF's `untouched`."""
    overlaps_in_x = mobj.x + mobj.radius > line.left and mobj.x - mobj.radius < line.right
    overlaps_in_y = mobj.y + mobj.radius > line.bottom and mobj.y - mobj.radius < line.top
    return overlaps_in_x and overlaps_in_y and box_straddles_line(world, line, mobj.x, mobj.y, mobj.radius)


@inlined
def may_get_unstuck(world: World, mobj: Mobj) -> bool:
    """MBF's tmunstuck."""
    return world.rules.stuck_players_escape and mobj.player != NONE


@inlined
def is_barred_by(world: World, mobj: Mobj, line: Line) -> bool:
    """Says whether a two-sided line's flags stop this mobj."""
    if mobj.flags & (MF_MISSILE | MF_BOUNCES):
        return line.blocks_missiles
    has_new_flags = not (line.has_reserved_flag and world.rules.reserved_flag_voids_others)
    if line.is_impassable and not (line.is_railing and mobj.z >= world.scratch.probe.floorz + RAILING_HEIGHT):
        return True
    if mobj.player != NONE:
        return line.blocks_players and has_new_flags
    if mobj.flags & MF_FRIEND:
        return False
    if line.blocks_monsters:
        return not info_of(world, mobj).ignores_monster_lines
    return line.blocks_floaters if mobj.flags & MF_FLOAT else line.blocks_land_monsters and has_new_flags


@inlined
def _narrow_heights(world: World, probe: Probe, index: int) -> None:
    line = world.level.lines[index]
    front, back = world.sectors[line.front].floor, world.sectors[line.back].floor
    floor, ceiling = line_opening(world, line)
    if ceiling < probe.ceilingz:
        probe.ceilingz = ceiling
        probe.ceilingline = probe.blockline = index
    if floor > probe.floorz:
        probe.floorz = floor
        probe.floorline = probe.blockline = index
    probe.dropoffz = min(probe.dropoffz, min(front, back))
    probe.surface = line.front if front > back else line.back


@part
def check_line(world: World, mobj: Mobj, index: int, x: int, y: int) -> bool:
    """Doom's PIT_CheckLine, for a line that the box would touch at (x, y). Says whether the mobj passes."""
    probe, line = world.scratch.probe, world.level.lines[index]
    if line.back == NONE:
        probe.blockline = index
        heads_out = fixed_mul(i32(x - mobj.x), line.dy) > fixed_mul(i32(y - mobj.y), line.dx)
        return heads_out and may_get_unstuck(world, mobj) and already_touches(world, mobj, line)
    if is_barred_by(world, mobj, line):
        return may_get_unstuck(world, mobj) and already_touches(world, mobj, line)
    _narrow_heights(world, probe, index)
    note_special_line(world, index)
    return True


@inlined
def note_special_line(world: World, index: int) -> None:
    if special_of(world, world.level.lines[index]) != 0:
        world.scratch.spechit[world.scratch.probe.numspechit] = index
        world.scratch.probe.numspechit += 1


@part
def check_lines(world: World, mobj: Mobj, lines: Table[int], x: int, y: int) -> bool:
    for index in lines:
        if not check_line(world, mobj, index, x, y):
            return False
    return True
