"""Ending a run where something that is not simulated would first matter.

A special that the port cannot run makes the sectors that it would move unknown. Slopes, 3D floors and the like are
unknown from the start. The run is exact until a mobj touches such a sector, or would have been teleported.
"""

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel
from ...jit.primitives import span
from ...jit.structs import Table
from ..fixed import FRACUNIT, MAXRADIUS
from ..level.records import Line
from ..play.fixed_math import polar
from ..play.map.blockmap_lines import column_of, lines_under, row_of, touched_lines
from ..play.map.blockmap_things import NEWEST, Footprint, next_after, next_in_block
from ..play.map.sectors import line_opening
from ..play.map.sides import point_on_line_side
from ..state.flags import MF_MISSILE, MIF_REMOVED
from ..state.mobj import Mobj
from ..state.specials import Trigger
from ..state.tally import Cause
from ..state.unknowns import UnknownLine
from ..state.world import Ending, World
from .tallies import code_of, note_trigger, note_unsimulated

USERANGE = 64 * FRACUNIT
OUT_OF_REACH = 2.0


@inlined
def has_unknowns(world: World) -> bool:
    return len(world.unknown_sectors) > 0


@inlined
def end_run(world: World, code: int) -> None:
    """A code of 0 does nothing."""
    if code != 0 and world.ending != Ending.UNSIMULATED:
        world.ending, world.unsimulated = Ending.UNSIMULATED.value, code


@kernel
def _meet_sectors(world: World, sector: int, lines: Table[int]) -> None:
    end_run(world, world.unknown_sectors[sector])
    for index in lines:
        line = world.level.lines[index]
        if line.back != NONE:
            end_run(world, world.unknown_sectors[line.front])
            end_run(world, world.unknown_sectors[line.back])


@kernel
def meet_where_they_stand(world: World) -> None:
    """Follows the loading, or a sector's becoming unknown. Things at rest that have no row can stay where they are."""
    for mobj in span(world.mobjs, 0, world.mobjs_used):
        if (mobj.label != NONE or mobj.player != NONE) and not mobj.intflags & MIF_REMOVED:
            _meet_sectors(world, mobj.sector, lines_under(world, mobj))


@kernel
def forget_sectors(world: World, first: int, end: int, code: int) -> None:
    """Makes the sectors in some rows of `World.affected_sectors` unknown."""
    is_new = False
    for sector in span(world.affected_sectors, first, end):
        if world.unknown_sectors[sector] == 0:
            world.unknown_sectors[sector], is_new = code, True
    if is_new:
        meet_where_they_stand(world)


@inlined
def _accepts(line: UnknownLine, mobj: Mobj) -> bool:
    if mobj.player != NONE:
        return line.for_players
    return line.for_missiles if mobj.flags & MF_MISSILE else line.for_monsters


@kernel
def _set_off(world: World, mobj: Mobj, index: int, how: int, is_behind: bool) -> None:
    line, code = world.unknown_lines[index], code_of(Cause.LINE_TYPE, world.level.lines[index].special)
    acts = _accepts(line, mobj) and not (is_behind and line.needs_front)
    note_trigger(world, mobj, index, how, NONE if acts else 0)
    if acts:
        note_unsimulated(world, mobj, code)
        end_run(world, code if line.ends_run else 0)
        forget_sectors(world, line.first, line.end, code)


@inlined
def _meet_things(world: World, mobj: Mobj, x: int, y: int) -> None:
    reach, box = mobj.radius + MAXRADIUS, Footprint(mobj.index, x, y, mobj.radius)
    for column in range(column_of(world, x - reach), column_of(world, x + reach) + 1):
        for row in range(row_of(world, y - reach), row_of(world, y + reach) + 1):
            index = next_in_block(world, column, row, NEWEST, box)
            while index != NONE:
                if world.mobjs[index].type == world.setup.unknown_kind:
                    end_run(world, code_of(Cause.THING_TYPE, world.spawns[world.mobjs[index].spawnpoint].doomednum))
                index = next_after(world, index, box)


@kernel
def meet_destination(world: World, mobj: Mobj, x: int, y: int, sector: int) -> None:
    """Comes before a move is tested. It uses the list of special lines, which the test then fills afresh."""
    if world.setup.has_unknown_things:
        _meet_things(world, mobj, x, y)
    lines, bumped = touched_lines(world, x, y, mobj.radius), 0
    _meet_sectors(world, sector, lines)
    for index in lines:
        end_run(world, world.unknown_lines[index].barrier)
        if world.unknown_lines[index].on_touch and _accepts(world.unknown_lines[index], mobj):
            world.scratch.spechit[bumped], bumped = index, bumped + 1
    for index in span(world.scratch.spechit, 0, bumped):
        _set_off(world, mobj, index, Trigger.USE.value, False)
    if bumped > 0:
        _meet_sectors(world, sector, touched_lines(world, x, y, mobj.radius))


@kernel
def cross_unknown_lines(world: World, mobj: Mobj, old_x: int, old_y: int) -> None:
    """Follows a move that touched special lines."""
    for index in span(world.scratch.spechit, 0, world.scratch.probe.numspechit):
        line = world.level.lines[index]
        was_behind = point_on_line_side(world, line, old_x, old_y)
        if world.unknown_lines[index].on_cross and was_behind != point_on_line_side(world, line, mobj.x, mobj.y):
            _set_off(world, mobj, index, Trigger.CROSS.value, bool(was_behind))


@kernel
def bump_unknown_lines(world: World, mobj: Mobj) -> None:
    """A blocked monster that used a line would count its step as made, so its run cannot go on."""
    for index in span(world.scratch.spechit, 0, world.scratch.probe.numspechit):
        if world.unknown_lines[index].on_use and _accepts(world.unknown_lines[index], mobj):
            _set_off(world, mobj, index, Trigger.USE.value, False)
            end_run(world, code_of(Cause.LINE_TYPE, world.level.lines[index].special))


@inlined
def _fraction_to(line: Line, x: int, y: int, dx: int, dy: int) -> float:
    """Gives how far along a trace it crosses a line, or `OUT_OF_REACH`."""
    east, north, across = float(line.x - x), float(line.y - y), float(dx) * line.dy - float(dy) * line.dx
    if across == 0:
        return OUT_OF_REACH
    along_trace, along_line = (east * line.dy - north * line.dx) / across, (east * dy - north * dx) / across
    return along_trace if 0 <= along_trace <= 1 and 0 <= along_line <= 1 else OUT_OF_REACH


@inlined
def _stops_use(world: World, line: Line) -> bool:
    if line.back == NONE:
        return True
    floor, ceiling = line_opening(world, line)
    return ceiling <= floor and world.unknown_sectors[line.front] | world.unknown_sectors[line.back] == 0


@kernel
def use_unknown_lines(world: World, mobj: Mobj) -> None:
    """Ports differ in which lines let a use pass, so every line before the first wall is taken to be used."""
    dx, dy = polar(world, USERANGE, mobj.angle)
    lines, wall, count = touched_lines(world, mobj.x, mobj.y, USERANGE + FRACUNIT), 1.0, 0
    for index in lines:
        if _stops_use(world, world.level.lines[index]):
            wall = min(wall, _fraction_to(world.level.lines[index], mobj.x, mobj.y, dx, dy))
    for index in lines:
        if world.unknown_lines[index].on_use and _fraction_to(world.level.lines[index], mobj.x, mobj.y, dx, dy) <= wall:
            world.scratch.spechit[count], count = index, count + 1
    for index in span(world.scratch.spechit, 0, count):
        is_behind = point_on_line_side(world, world.level.lines[index], mobj.x, mobj.y)
        _set_off(world, mobj, index, Trigger.USE.value, bool(is_behind))
