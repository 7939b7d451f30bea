"""Testing a destination, and moving there if it is free: Doom's P_CheckPosition and P_TryMove."""

import enum

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel, part
from ....jit.primitives import fixed_mul, i32, span
from ...fixed import FRACUNIT
from ...observe.tallies import note_refusal_by_heights, note_thing_hit, note_wall_hit
from ...observe.unknowns import cross_unknown_lines, has_unknowns, meet_destination
from ...state.flags import (
    MF_BOUNCES,
    MF_DROPOFF,
    MF_FLOAT,
    MF_MISSILE,
    MF_NOCLIP,
    MF_NOGRAVITY,
    MF_TELEPORT,
    MIF_FALLING,
    MIF_JUMPING,
    MIF_LEAVING_LEDGE,
    MIF_ONMOBJ,
    MIF_SCROLLING,
)
from ...state.mobj import Mobj
from ...state.scratch import Probe
from ...state.world import World
from ..fixed_math import wrapped
from ..spawn import is_sentient, step_height
from .blockmap_lines import begin_reading_lines, touched_lines
from .check_lines import already_touches, check_lines, may_get_unstuck
from .check_things import check_things
from .position import feel_floor, link_thing, set_thing_position
from .sectors import sector_at

LONGEST_JUMP = 128 * FRACUNIT
TALLEST_BOUNCED_STEP = 16 * FRACUNIT


class Verdict(enum.IntEnum):
    ALLOWED = 0
    REFUSED = 1
    STUCK = 2  # MBF counts this as a success, though the mobj goes nowhere.


@inlined
def begin_test(world: World, mobj: Mobj, x: int, y: int) -> Probe:
    """Starts the probe afresh, with the heights of the sector at the destination."""
    probe, index = world.scratch.probe, sector_at(world, x, y)
    probe.thing, probe.x, probe.y, probe.radius = mobj.index, i32(x), i32(y), mobj.radius
    probe.sector = probe.surface = index
    probe.floorz = probe.dropoffz = world.sectors[index].floor
    probe.ceilingz = world.sectors[index].ceiling
    probe.floorline = probe.ceilingline = probe.blockline = NONE
    probe.is_struck = probe.floatok = probe.felldown = probe.was_interrupted = False
    begin_reading_lines(world)
    probe.numspechit = 0
    return probe


@kernel
def check_position(world: World, mobj: Mobj, x: int, y: int) -> bool:
    """Doom's P_CheckPosition. It tests things and lines, but not whether the mobj fits."""
    begin_test(world, mobj, x, y)
    if mobj.flags & MF_NOCLIP:
        return True
    if not check_things(world, mobj, x, y, False):
        return False
    return check_lines(world, mobj, touched_lines(world, x, y, mobj.radius), x, y)


@kernel
def refuse_unless_stuck(world: World, mobj: Mobj) -> Verdict:
    """MBF lets a player off if the lines that set the heights are all ones that it is in already."""
    probe = world.scratch.probe
    for index in probe.ceilingline, probe.floorline:
        if index != NONE and not already_touches(world, mobj, world.level.lines[index]):
            return Verdict.REFUSED
    return Verdict.STUCK if may_get_unstuck(world, mobj) else Verdict.REFUSED


@inlined
def _ledge_holds(world: World, mobj: Mobj, is_step: bool) -> bool:
    probe, rules = world.scratch.probe, world.rules
    if mobj.flags & (MF_DROPOFF | MF_FLOAT):
        return False
    if rules.only_lines_make_ledges and probe.dropoffz == world.sectors[probe.sector].floor:
        return False
    is_scrolled = mobj.intflags & MIF_SCROLLING != 0
    is_always_held = rules.ledges_hold_momentum or (rules.ledges_hold_unless_scrolled and not is_scrolled)
    if mobj.intflags & MIF_JUMPING:
        lands_by_target = (
            i32(probe.floorz - probe.dropoffz) <= LONGEST_JUMP and world.mobjs[mobj.target].z <= probe.dropoffz
        )
        is_step = rules.walkers_heed_ledges != 0 and not lands_by_target
        probe.felldown = (
            rules.walkers_heed_ledges != 0 and not is_step and i32(mobj.z - probe.floorz) > rules.deepest_drop
        )
    is_compared = is_step and not is_always_held and rules.steps_compare_with_last_heights and rules.walkers_heed_ledges
    floor = max(probe.floorz, mobj.z) if mobj.intflags & MIF_ONMOBJ and not rules.ledges_hold_momentum else probe.floorz
    if is_compared or mobj.intflags & MIF_LEAVING_LEDGE:
        return max(i32(mobj.floorz - floor), i32(mobj.dropoffz - probe.dropoffz)) > rules.deepest_drop
    return (is_step or is_always_held) and i32(floor - probe.dropoffz) > rules.deepest_drop


@inlined
def _is_too_slow_for_step(world: World, mobj: Mobj) -> bool:
    """What MBF's torque has set moving climbs a step only if it has the energy, and what bounces only a low one."""
    if mobj.flags & (MF_BOUNCES | MF_MISSILE | MF_NOGRAVITY) == MF_BOUNCES and not is_sentient(world, mobj):
        if i32(world.scratch.probe.floorz - mobj.z) > TALLEST_BOUNCED_STEP:
            return True
    if not mobj.intflags & MIF_FALLING:
        return False
    energy = i32(fixed_mul(mobj.momx, mobj.momx) + fixed_mul(mobj.momy, mobj.momy))
    return i32(world.scratch.probe.floorz - mobj.z) > energy


@part
def cross_special_lines(world: World, mobj: Mobj, old_x: int, old_y: int) -> None:
    """Follows a move that touched special lines, in a family that runs them."""


@part
def climbs_blocker(world: World, mobj: Mobj) -> bool:
    """Says whether the move goes on in spite of the thing that the test met."""
    return False


@part
def is_at_wrong_height(world: World, mobj: Mobj) -> bool:
    """This is asked of a destination in which the mobj would fit at some height."""
    return i32(world.scratch.probe.ceilingz - mobj.z) < mobj.height


@part
def tallest_step(world: World, mobj: Mobj) -> int:
    return step_height(world, mobj)


@part
def judge_heights(world: World, mobj: Mobj) -> Verdict:
    probe = world.scratch.probe
    probe.floatok = i32(probe.ceilingz - probe.floorz) >= mobj.height
    if probe.floatok and mobj.flags & MF_TELEPORT:
        return Verdict.ALLOWED
    if probe.floatok and not is_at_wrong_height(world, mobj):
        if i32(probe.floorz - mobj.z) <= tallest_step(world, mobj):
            return Verdict.ALLOWED
    return refuse_unless_stuck(world, mobj)


@kernel
def try_move(world: World, mobj: Mobj, dx: int, dy: int, is_step: bool) -> bool:
    """Doom's P_TryMove. Only the destination is tested. `is_step` is true for walking, and false for momentum."""
    old_x, old_y = mobj.x, mobj.y
    x, y = wrapped(world, old_x + dx), wrapped(world, old_y + dy)
    probe = begin_test(world, mobj, x, y)
    if mobj.flags & MF_NOCLIP:
        mobj.floorz, mobj.ceilingz, mobj.dropoffz = probe.floorz, probe.ceilingz, probe.dropoffz
        set_thing_position(world, mobj, x, y)
        return True
    if has_unknowns(world):
        meet_destination(world, mobj, x, y, probe.sector)
    if check_things(world, mobj, x, y, is_step):
        lines = touched_lines(world, x, y, mobj.radius)
    elif climbs_blocker(world, mobj):
        lines = span(world.scratch.lines, 0, 0)  # The test ended at the thing, before it read any line.
    else:
        note_thing_hit(world, mobj)
        return False
    if not check_lines(world, mobj, lines, x, y):
        note_wall_hit(world, mobj)
        return False

    verdict = judge_heights(world, mobj)
    if verdict != Verdict.ALLOWED:
        note_refusal_by_heights(world, mobj, probe.blocker != NONE)
        return verdict == Verdict.STUCK
    if _ledge_holds(world, mobj, is_step) or _is_too_slow_for_step(world, mobj):
        note_wall_hit(world, mobj)
        return False

    mobj.floorz, mobj.ceilingz, mobj.dropoffz = probe.floorz, probe.ceilingz, probe.dropoffz
    link_thing(world, mobj, x, y, probe.sector, lines)
    feel_floor(world, mobj, probe.surface)
    if probe.numspechit > 0 and not mobj.flags & MF_TELEPORT:
        if has_unknowns(world):
            cross_unknown_lines(world, mobj, old_x, old_y)
        cross_special_lines(world, mobj, old_x, old_y)
    return True


@part
def try_momentum_move(world: World, mobj: Mobj, dx: int, dy: int) -> bool:
    """Tries one piece of a move by momentum."""
    return try_move(world, mobj, dx, dy, False)
