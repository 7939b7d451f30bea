"""Testing a destination, and moving there if it is free [P_TryMove]."""

from ..jit.compiler import inlined, kernel, part
from ..jit.primitives import i32, span
from ..jit.structs import Table
from ..levels.records import Line
from ..units import FRACUNIT, NONE
from ..worlds.records import Mobj, Probe, World
from .arithmetic import mul, wrapped
from .blocks import touched_lines
from .bsp import is_open, sector_at
from .bumping import first_blocker
from .linking import feel_floor, link
from .neighbours import go_to_head_of_block
from .sides import is_behind_line, straddles
from .solitude import is_surely_alone, note_travel
from .tally import note_unsimulated

RAILING_HEIGHT = 32 * FRACUNIT


@kernel
def _already_touches(mobj: Mobj, line: Line) -> bool:
    overlaps_in_x = mobj.x + mobj.radius > line.left and mobj.x - mobj.radius < line.right
    overlaps_in_y = mobj.y + mobj.radius > line.bottom and mobj.y - mobj.radius < line.top
    return overlaps_in_x and overlaps_in_y and straddles(line, mobj.x, mobj.y, mobj.radius)


@inlined
def _may_escape(world: World, mobj: Mobj) -> bool:
    return world.rules.stuck_players_escape and mobj.player != NONE


@inlined
def _is_barred_by(world: World, mobj: Mobj, line: Line) -> bool:
    """Whether a two-sided line's flags stop this mobj."""
    if mobj.is_missile:
        return False
    has_new_flags = not (line.has_reserved_flag and world.rules.reserved_flag_voids_others)
    if line.is_impassable and not (line.is_railing and mobj.z >= world.scratch.probe.floor + RAILING_HEIGHT):
        return True
    if mobj.player != NONE:
        return line.blocks_players and has_new_flags
    if line.blocks_monsters:
        return not world.kinds[mobj.kind].ignores_monster_lines
    return line.blocks_floaters if mobj.floats else line.blocks_land_monsters and has_new_flags


@inlined
def _narrow_heights(world: World, probe: Probe, index: int) -> None:
    line = world.level.lines[index]
    front, back = world.sectors[line.front], world.sectors[line.back]
    if min(front.ceiling, back.ceiling) < probe.ceiling:
        probe.ceiling = min(front.ceiling, back.ceiling)
        probe.ceiling_line = probe.blocking_line = index
    if max(front.floor, back.floor) > probe.floor:
        probe.floor = max(front.floor, back.floor)
        probe.floor_line = probe.blocking_line = index
    probe.drop = min(probe.drop, min(front.floor, back.floor))
    probe.surface = line.front if front.floor > back.floor else line.back


@inlined
def _lines_allow(world: World, mobj: Mobj, lines: Table[int], x: int, y: int) -> bool:
    probe = world.scratch.probe
    for index in lines:
        line = world.level.lines[index]
        if line.back == NONE:
            probe.blocking_line = index
            heads_out = mul(i32(x - mobj.x), line.dy) > mul(i32(y - mobj.y), line.dx)
            if not (heads_out and _may_escape(world, mobj) and _already_touches(mobj, line)):
                return False
        elif _is_barred_by(world, mobj, line):
            if not (_may_escape(world, mobj) and _already_touches(mobj, line)):
                return False
        else:
            _narrow_heights(world, probe, index)
        probe.lines_passed += 1
    return True


@kernel
def _is_stuck_in_heights(world: World, mobj: Mobj) -> bool:
    """Whether the lines that set the heights are all ones that the mobj is in already."""
    probe, lines = world.scratch.probe, world.level.lines
    if probe.ceiling_line != NONE and not _already_touches(mobj, lines[probe.ceiling_line]):
        return False
    return probe.floor_line == NONE or _already_touches(mobj, lines[probe.floor_line])


@inlined
def _ledge_holds(world: World, mobj: Mobj, is_step: bool) -> bool:
    probe, rules = world.scratch.probe, world.rules
    if mobj.drops_off or mobj.floats:
        return False
    is_always_held = rules.ledges_hold_momentum or (rules.ledges_hold_unless_scrolled and not mobj.is_scrolled)
    if is_step and not is_always_held and rules.steps_compare_with_last_heights and rules.walkers_heed_ledges:
        return max(i32(mobj.floorz - probe.floor), i32(mobj.dropoffz - probe.drop)) > rules.deepest_drop
    return (is_step or is_always_held) and i32(probe.floor - probe.drop) > rules.deepest_drop


@kernel
def _note_triggers(world: World, mobj: Mobj, lines: Table[int], x: int, y: int) -> None:
    for index in lines:
        line = world.level.lines[index]
        triggers = line.players_trigger if mobj.player != NONE else line.monsters_trigger and not mobj.is_missile
        if triggers and is_behind_line(line, x, y) != is_behind_line(line, mobj.x, mobj.y):
            note_unsimulated(mobj, line.special)


@inlined
def _begin_probe(world: World, mobj: Mobj, x: int, y: int) -> Probe:
    probe = world.scratch.probe
    probe.mover, probe.sector = mobj.index, sector_at(world, x, y)
    probe.surface = probe.sector
    probe.floor = probe.drop = world.sectors[probe.sector].floor
    probe.ceiling = world.sectors[probe.sector].ceiling
    probe.floor_line = probe.ceiling_line = probe.blocking_line = NONE
    probe.is_struck = probe.fits = False
    probe.lines_passed = 0
    return probe


@inlined
def _refuse(mobj: Mobj) -> bool:
    mobj.is_held_by_wall = True
    return False


@part
def climbs_blocker(world: World, mobj: Mobj) -> bool:
    """Whether the move goes on in spite of the thing that the probe met."""
    return False


@part
def is_at_wrong_height(world: World, mobj: Mobj) -> bool:
    """For a destination in which the mobj would fit at some height."""
    return i32(world.scratch.probe.ceiling - mobj.z) < mobj.height


@kernel
def try_move(world: World, mobj: Mobj, dx: int, dy: int, is_step: bool) -> bool:
    """Only the destination is tested. `is_step` is for walking, as against momentum. The probe says what was met."""
    x, y = wrapped(world, mobj.x + dx), wrapped(world, mobj.y + dy)
    probe = _begin_probe(world, mobj, x, y)
    probe.blocker = first_blocker(world, mobj, x, y)
    if probe.blocker == NONE:
        lines = touched_lines(world, x, y, mobj.radius)
    elif climbs_blocker(world, mobj):
        lines = passed_lines(world)  # none: the test ended at the thing
    else:
        mobj.is_held_by_thing = True
        return False
    if not _lines_allow(world, mobj, lines, x, y):
        return _refuse(mobj)

    rise = i32(probe.floor - mobj.z)
    probe.fits = i32(probe.ceiling - probe.floor) >= mobj.height
    if not probe.fits or is_at_wrong_height(world, mobj) or rise > mobj.step_height:
        _refuse(mobj)
        return _may_escape(world, mobj) and _is_stuck_in_heights(world, mobj)  # a success that goes nowhere
    if _ledge_holds(world, mobj, is_step):
        return _refuse(mobj)
    if mobj.is_falling and rise > i32(mul(mobj.momx, mobj.momx) + mul(mobj.momy, mobj.momy)):
        return _refuse(mobj)

    if len(lines) > 0 and world.setup.has_triggers:
        _note_triggers(world, mobj, lines, x, y)
    note_travel(world, mobj, dx, dy)
    mobj.x, mobj.y, mobj.sector = x, y, probe.sector
    mobj.floorz, mobj.ceilingz, mobj.dropoffz = probe.floor, probe.ceiling, probe.drop
    mobj.is_in_the_open = len(lines) == 0
    link(world, mobj, lines)
    feel_floor(world, mobj, probe.surface)
    return True


@inlined
def move_in_the_open(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """Makes the move if it is plain that `try_move` would, and would change only x and y."""
    x, y = mobj.x + dx, mobj.y + dy
    has_headroom = mobj.floorz <= mobj.z <= mobj.ceilingz - mobj.height
    if not (mobj.is_in_the_open and has_headroom and not mobj.is_falling and is_open(world, mobj, x, y)):
        return False
    if not is_surely_alone(world, mobj, dx, dy):
        return False
    note_travel(world, mobj, dx, dy)
    mobj.x, mobj.y = x, y
    world.scratch.probe.blocker = NONE
    go_to_head_of_block(world, mobj)
    feel_floor(world, mobj, mobj.sector)
    return True


@inlined
def passed_lines(world: World) -> Table[int]:
    """The lines that the latest test touched and was not stopped by."""
    return span(world.scratch.lines, 0, world.scratch.probe.lines_passed)
