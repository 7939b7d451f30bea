"""Testing a destination, and moving there if it is free [P_TryMove]."""

import enum

from ...batch.values import NONE
from ...jit.compiler import inlined, kernel, part
from ...jit.primitives import i32, mul, span
from ...jit.structs import Table
from ..fixed import FRACUNIT
from ..level.records import Line
from ..state import Mobj, Probe, World
from .arithmetic import wrapped
from .blocks import touched_lines
from .bsp import is_open, sector_at
from .bumping import first_blocker
from .linking import feel_floor, link
from .neighbours import go_to_head_of_block
from .sides import is_behind_line, straddles
from .solitude import is_surely_alone, note_travel
from .tally import note_unsimulated

RAILING_HEIGHT = 32 * FRACUNIT


class Verdict(enum.IntEnum):
    ALLOWED = 0
    REFUSED = 1
    STUCK = 2  # it counts as a success, but goes nowhere


@kernel
def _already_touches(world: World, mobj: Mobj, line: Line) -> bool:
    overlaps_in_x = mobj.x + mobj.radius > line.left and mobj.x - mobj.radius < line.right
    overlaps_in_y = mobj.y + mobj.radius > line.bottom and mobj.y - mobj.radius < line.top
    return overlaps_in_x and overlaps_in_y and straddles(world, line, mobj.x, mobj.y, mobj.radius)


@inlined
def may_escape(world: World, mobj: Mobj) -> bool:
    return world.rules.stuck_players_escape and mobj.player != NONE


@inlined
def is_barred_by(world: World, mobj: Mobj, line: Line) -> bool:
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


@part
def passes_line(world: World, mobj: Mobj, index: int, x: int, y: int) -> bool:
    """For a line that the box would touch at (x, y)."""
    probe, line = world.scratch.probe, world.level.lines[index]
    if line.back == NONE:
        probe.blocking_line = index
        heads_out = mul(i32(x - mobj.x), line.dy) > mul(i32(y - mobj.y), line.dx)
        return heads_out and may_escape(world, mobj) and _already_touches(world, mobj, line)
    if is_barred_by(world, mobj, line):
        return may_escape(world, mobj) and _already_touches(world, mobj, line)
    _narrow_heights(world, probe, index)
    return True


@kernel
def refuse_unless_stuck(world: World, mobj: Mobj) -> Verdict:
    """A player may be let off if the lines that set the heights are all ones that it is in already."""
    probe = world.scratch.probe
    for index in probe.ceiling_line, probe.floor_line:
        if index != NONE and not _already_touches(world, mobj, world.level.lines[index]):
            return Verdict.REFUSED
    return Verdict.STUCK if may_escape(world, mobj) else Verdict.REFUSED


@inlined
def _ledge_holds(world: World, mobj: Mobj, is_step: bool) -> bool:
    probe, rules = world.scratch.probe, world.rules
    if mobj.drops_off or mobj.floats:
        return False
    if rules.only_lines_make_ledges and probe.drop == world.sectors[probe.sector].floor:
        return False
    is_always_held = rules.ledges_hold_momentum or (rules.ledges_hold_unless_scrolled and not mobj.is_scrolled)
    is_compared = is_step and not is_always_held and rules.steps_compare_with_last_heights and rules.walkers_heed_ledges
    floor = max(probe.floor, mobj.z) if mobj.is_on_thing and not rules.ledges_hold_momentum else probe.floor
    if is_compared or mobj.is_leaving_ledge:
        return max(i32(mobj.floorz - floor), i32(mobj.dropoffz - probe.drop)) > rules.deepest_drop
    return (is_step or is_always_held) and i32(floor - probe.drop) > rules.deepest_drop


@part
def note_crossings(world: World, mobj: Mobj, lines: Table[int], x: int, y: int) -> None:
    for index in lines:
        line = world.level.lines[index]
        triggers = line.players_trigger if mobj.player != NONE else line.monsters_trigger and not mobj.is_missile
        if triggers and is_behind_line(world, line, x, y) != is_behind_line(world, line, mobj.x, mobj.y):
            note_unsimulated(mobj, line.special)


@inlined
def begin_probe(world: World, mobj: Mobj, x: int, y: int) -> Probe:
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
def refuse(mobj: Mobj) -> bool:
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


@part
def thing_in_the_way(world: World, mobj: Mobj, x: int, y: int, is_step: bool) -> int:
    return first_blocker(world, mobj, x, y)


@part
def tallest_step(mobj: Mobj) -> int:
    return mobj.step_height


@part
def judge_heights(world: World, mobj: Mobj) -> Verdict:
    probe = world.scratch.probe
    probe.fits = i32(probe.ceiling - probe.floor) >= mobj.height
    if probe.fits and not is_at_wrong_height(world, mobj) and i32(probe.floor - mobj.z) <= tallest_step(mobj):
        return Verdict.ALLOWED
    return refuse_unless_stuck(world, mobj)


@kernel
def try_move(world: World, mobj: Mobj, dx: int, dy: int, is_step: bool) -> bool:
    """Only the destination is tested. `is_step` is for walking, as against momentum. The probe says what was met."""
    x, y = wrapped(world, mobj.x + dx), wrapped(world, mobj.y + dy)
    probe = begin_probe(world, mobj, x, y)
    probe.blocker = thing_in_the_way(world, mobj, x, y, is_step)
    if probe.blocker == NONE:
        lines = touched_lines(world, x, y, mobj.radius)
    elif climbs_blocker(world, mobj):
        lines = passed_lines(world)  # none: the test ended at the thing
    else:
        mobj.is_held_by_thing = True
        return False
    for index in lines:
        if not passes_line(world, mobj, index, x, y):
            return refuse(mobj)
        probe.lines_passed += 1

    verdict = judge_heights(world, mobj)
    if verdict != Verdict.ALLOWED:
        mobj.is_held_by_wall |= not mobj.is_held_by_thing or probe.blocker == NONE
        return verdict == Verdict.STUCK
    if _ledge_holds(world, mobj, is_step):
        return refuse(mobj)
    if mobj.is_falling and i32(probe.floor - mobj.z) > i32(mul(mobj.momx, mobj.momx) + mul(mobj.momy, mobj.momy)):
        return refuse(mobj)

    if len(lines) > 0 and world.setup.has_triggers:
        note_crossings(world, mobj, lines, x, y)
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
    if not (mobj.is_in_the_open and has_headroom and is_open(world, mobj, x, y)):
        return False
    if mobj.is_falling or mobj.is_on_thing or not is_surely_alone(world, mobj, dx, dy):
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
